// The input for placing workers: a tap lifts or places one, and a mouse or a finger can drag one.
// The result is kept in a `Placement`, which numbers the slots that a worker can stand on.

/** @import { Placement } from "./placement.js" */
import { _ } from "../../common/messages.js";
import { byId, element, targetOf } from "../../table/pieces.js";
import { notify } from "../notices.js";

const MIN_DRAG_DISTANCE = 6; // pixels
const WORKER = ".slot:not(.empty)";

/**
 * Return the number of the slot `node`, or -1 for none. For San Juan as a whole, return a free slot
 * there.
 * @param {Element | null | undefined} node
 */
const slotOf = (node) => (node instanceof HTMLElement ? Number(node.dataset.slot ?? node.dataset.free) : -1);

/**
 * Return the number of the slot that a pointer on `node` means, or -1 for none.
 *
 * Elsewhere on a tile or building than its circles, that is an empty circle if `wantsRoom` and an
 * occupied one if not. If there is no such circle, one of the other sort is taken.
 * @param {Element | null} node @param {boolean} wantsRoom
 */
function slotAt(node, wantsRoom) {
  const place = node?.closest(".placing [data-place]");
  const [room, worker] = [place?.querySelector(".slot.empty"), [...(place?.querySelectorAll(WORKER) ?? [])].at(-1)];
  return slotOf(node?.closest(".slot") ?? (wantsRoom ? (room ?? worker) : (worker ?? room)));
}

/**
 * Listen for taps and drags on the player's own board. Each is applied to the placement that
 * `current` returns, and then `onChange` is called.
 * @param {() => Placement | null} current @param {() => void} onChange
 */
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
    if (!drag || (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < MIN_DRAG_DISTANCE)) return;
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
    if (from < 0 || to === from) return; // A drag that ends where it began counts as a tap.
    hasDropped = true;
    current()?.swap(from, to);
    onChange();
  });
  addEventListener("pointercancel", endDrag);
}
