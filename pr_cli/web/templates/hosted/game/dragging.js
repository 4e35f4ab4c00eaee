// Placing workers: a tap lifts or places one, and a mouse or a finger may drag one anywhere.

/** @import { Placement } from "./placement.js" */
import { _ } from "../../common/messages.js";
import { byId, element, targetOf } from "../../table/pieces.js";
import { notify } from "../notices.js";

const DRAG_FROM = 6; // pixels
const WORKER = ".slot:not(.empty)";

/** @param {Element | null | undefined} node */
const slotOf = (node) => (node instanceof HTMLElement ? Number(node.dataset.slot ?? node.dataset.free) : -1);

/**
 * A tile or a building stands for one of its circles: an empty one if that is wanted and there is one.
 * @param {Element | null} node @param {boolean} wantsRoom
 */
function slotAt(node, wantsRoom) {
  const place = node?.closest(".placing [data-place]");
  const [room, worker] = [place?.querySelector(".slot.empty"), [...(place?.querySelectorAll(WORKER) ?? [])].at(-1)];
  return slotOf(node?.closest(".slot") ?? (wantsRoom ? (room ?? worker) : (worker ?? room)));
}

/** @param {() => Placement | null} current @param {() => void} onChange */
export function watchWorkers(current, onChange) {
  const board = byId("mine");
  /** @type {{ worker: HTMLElement, x: number, y: number, ghost?: HTMLElement } | null} */
  let drag = null;
  let hasDropped = false;

  function endDrag() {
    drag?.ghost?.remove();
    drag?.worker.classList.remove("lifted");
    drag = null;
  }

  board.addEventListener("click", (event) => {
    const at = slotAt(targetOf(event, "*"), board.querySelector(".town .slot") !== null);
    if (at < 0 || (hasDropped && event.detail > 0)) return;
    if (current()?.tap(at)) onChange();
    else notify(_("No one is waiting in San Juan. Lift a colonist first, or drag one here."));
  });
  board.addEventListener("pointerdown", (event) => {
    endDrag();
    hasDropped = false;
    const worker = targetOf(event, WORKER) ?? targetOf(event, ".placing [data-place]")?.querySelector(WORKER);
    if (worker instanceof HTMLElement && event.button === 0) drag = { worker, x: event.clientX, y: event.clientY };
  });
  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag || (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < DRAG_FROM)) return;
    drag.ghost ??= document.body.appendChild(element("span", [drag.worker.className, "ghost"]));
    drag.worker.classList.add("lifted");
    Object.assign(drag.ghost.style, { left: `${x}px`, top: `${y}px` });
  });
  addEventListener("pointerup", ({ clientX, clientY }) => {
    const from = drag?.ghost ? slotOf(drag.worker) : -1;
    const under = document.elementFromPoint(clientX, clientY);
    const town = under?.closest(".placing .town");
    const to = town ? slotOf(town) : slotAt(under, true);
    endDrag();
    if (from < 0 || to === from) return; // A tap that wavered is still a tap.
    hasDropped = true;
    current()?.shift(from, to);
    onChange();
  });
  addEventListener("pointercancel", endDrag);
}
