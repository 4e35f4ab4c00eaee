// Choosing a thing on the table, such as a role or a building, by mouse, touch or keyboard.

/** @import { Shown } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId, targetOf } from "../../table/pieces.js";
import { offersAt } from "./board.js";
import { cardContent, closeCard, drawReason, isCardHeld, openCard } from "./card.js";

// How long the mouse must rest on a thing before its card opens, in milliseconds. A role's card
// waits longer, because it covers the ships, which the player may be studying.
const HOVER_DELAY = 350;
const ROLE_DELAY = 1500;
const THING = "#game :is([data-thing], [data-building])";
const ANSWERS = "#game :is(.offered, .slot, #choices button)";

/**
 * Return the elements that can answer the current question, in the order of the page.
 * @returns {HTMLElement[]}
 */
export const answers = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(ANSWERS)]);

/**
 * Let Enter and Space press the focused thing, and the arrow keys move between the answers.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const [control, answer] = [targetOf(event, "[role=button], [role=checkbox]"), targetOf(event, ANSWERS)];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.repeat && event.key === "Enter") {
    event.preventDefault(); // A key that is held down would answer one question after another.
  } else if (control && !control.matches("button") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    if (!event.repeat) control.click();
  } else if (step && answer) {
    event.preventDefault();
    const all = answers();
    all.at((all.indexOf(answer) + step) % all.length)?.focus();
  }
}

/**
 * Listen for clicks, hovering and keys on the table. `current` returns the game as it is shown, and
 * `play` is called with the move that the player chooses.
 * @param {() => Shown | null} current @param {(move: string) => void} play
 */
export function watchThings(current, play) {
  let [timer, pointer] = [0, ""];
  /** @type {HTMLElement | null} */
  let hovered = null;

  /**
   * Act on a click on `node`: play its move if it stands for exactly one, and else open its card.
   *
   * For a building, only a mouse click plays at once. A mouse user can read the card first by
   * hovering, which a finger or a keyboard cannot do.
   * @param {Shown} shown @param {HTMLElement} node @param {boolean} isByMouse
   */
  function choose(shown, node, isByMouse) {
    const { thing = "", building } = node.dataset;
    const offers = offersAt(shown.asked, thing);
    const switched = thing.startsWith("switch:") && shown.asked?.switches[thing.slice("switch:".length)];
    if (switched) play(switched);
    else if (node.matches(".tick")) openCard(node, [drawReason(_("buildings are switched on and off in your own turn"))]);
    else if (offers.length === 1 && (isByMouse || !building)) play(offers[0].move);
    else openCard(node, cardContent(shown, node, true));
  }

  document.addEventListener("click", (event) => {
    const [shown, node] = [current(), targetOf(event, THING)];
    clearTimeout(timer);
    if (!shown || !node || event.detail > 1 || node.closest(".placing")) return;
    choose(shown, node, event.detail === 1 && pointer === "mouse");
  });
  document.addEventListener("pointerdown", ({ pointerType }) => {
    pointer = pointerType;
    clearTimeout(timer);
  });
  document.addEventListener("pointermove", (event) => {
    const node = event.pointerType === "mouse" && !event.buttons ? targetOf(event, THING) : null;
    if (node === hovered || isCardHeld()) return;
    hovered = node;
    clearTimeout(timer);
    closeCard();
    timer = setTimeout(() => {
      const shown = current();
      if (shown && node?.isConnected) openCard(node, cardContent(shown, node, false), true);
    }, node?.dataset.role ? ROLE_DELAY : HOVER_DELAY);
  });
  byId("game").addEventListener("keydown", onKey);
}
