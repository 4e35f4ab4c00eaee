// Dragging with a mouse, a pen or a finger. This module moves the picture and marks the targets.
// Its callers say what can be dragged, and what a drop means.

import { element, targetOf } from "../../table/pieces.js";

const MIN_DRAG_DISTANCE = 8; // pixels

/**
 * What is dragged: `node` is its picture on the table, `targets` are where it may go, and `drop` is
 * called with the element on which it is let go.
 * @typedef {{ node: Element, targets: Element[], drop: (under: Element) => void }} Load
 */

/**
 * Return a copy of `node` at its present size, to follow the pointer.
 * @param {Element} node @param {boolean} isByTouch whether a finger would hide the copy
 */
function drawGhost(node, isByTouch) {
  const ghost = element("div", ["ghost", isByTouch && "raised"], node.cloneNode(true));
  const { width, height } = node.getBoundingClientRect();
  Object.assign(ghost.style, { width: `${width}px`, height: `${height}px` });
  ghost.inert = true;
  return ghost;
}

/**
 * Let the player drag things. `pickUp` gets the element that is pressed, and returns the `Load` that
 * would be dragged from there, or null. A drag that ends on its own picture counts as a click.
 * @param {(pressed: HTMLElement) => Load | null} pickUp
 */
export function watchDrags(pickUp) {
  /** @type {{ load: Load, press: PointerEvent, ghost?: HTMLElement } | null} */
  let drag = null;
  let hasDropped = false;

  function endDrag() {
    drag?.ghost?.remove();
    drag?.load.node.classList.remove("lifted");
    for (const target of drag?.load.targets ?? []) target.classList.remove("target", "under");
    drag = null;
  }

  addEventListener("pointerdown", (press) => {
    endDrag();
    hasDropped = false;
    const pressed = press.button === 0 && press.isPrimary && targetOf(press, "#game :not(svg, use)");
    const load = pressed && pickUp(pressed);
    if (load) drag = { load, press };
  });
  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag) return;
    const { load, press } = drag;
    if (!drag.ghost && Math.hypot(x - press.clientX, y - press.clientY) < MIN_DRAG_DISTANCE) return;
    drag.ghost ??= document.body.appendChild(drawGhost(load.node, press.pointerType === "touch"));
    Object.assign(drag.ghost.style, { left: `${x}px`, top: `${y}px` });
    load.node.classList.add("lifted");
    const under = document.elementFromPoint(x, y);
    for (const target of load.targets) {
      target.classList.add("target");
      target.classList.toggle("under", target.contains(under));
    }
  });
  addEventListener("pointerup", ({ clientX, clientY }) => {
    const [load, under] = [drag?.ghost && drag.load, document.elementFromPoint(clientX, clientY)];
    endDrag();
    if (!load || !under || load.node.contains(under)) return;
    hasDropped = true;
    setTimeout(() => load.drop(under)); // after the browser has closed any card for this release
  });
  addEventListener("pointercancel", endDrag);
  addEventListener("keydown", ({ key }) => key === "Escape" && endDrag());
  addEventListener("click", (click) => hasDropped && click.detail > 0 && click.stopPropagation(), { capture: true });
}
