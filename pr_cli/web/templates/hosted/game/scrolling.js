// Scrolling to what the player needs next, and moving the keyboard's focus there. On a large screen
// all of the table is in view, and nothing scrolls.

/** @import { Shown } from "./types.js" */
import { byId, the } from "../../table/pieces.js";
import { onAction } from "../controls.js";
import { answers } from "./pointing.js";

// An answer is brought into view together with the part of the table that it is in.
const PART = ".estate, #market, .roles, .places";

let usesKeyboard = false;
// Only Tab counts as using the keyboard. If a player who scrolls with the space bar had the focus
// moved to an answer, their next press would make a move.
addEventListener("keydown", ({ key, altKey, metaKey }) => (usesKeyboard ||= key === "Tab" && !altKey && !metaKey));
addEventListener("pointerdown", () => (usesKeyboard = false));

/** @param {Element | null | undefined} node */
const reveal = (node) => node?.scrollIntoView({ block: "nearest" });

/** Scroll to the first answer to the question, with the part of the table that it is in. */
function revealAnswers() {
  const [first] = answers();
  if (first?.closest("[data-area=face-up]")) reveal(document.querySelector("#mine .island"));
  reveal(first?.closest(PART));
  reveal(first);
}

/** Show the button that leads back to the answers on the table, if all of them are out of view. */
export function offerWayBack() {
  const onTable = answers().filter((node) => byId("scroller").contains(node));
  /** @param {Element} node */
  const isOutOfView = (node) => {
    const [box, view] = [node.getBoundingClientRect(), byId("scroller").getBoundingClientRect()];
    return box.bottom < view.top || box.top > view.bottom;
  };
  byId("back").hidden = !onTable.length || !onTable.every(isOutOfView);
}

/** Listen for the buttons that scroll the table. */
export function watchScrolling() {
  onAction("look", (selector) => the(selector, HTMLElement).scrollIntoView({ block: "start" }));
  onAction("back", revealAnswers);
  byId("scroller").addEventListener("scroll", offerWayBack);
}

/** Scroll to what a hint is about: the thing on the table that it has marked, or else the answers. */
export function revealAdvised() {
  revealAnswers();
  reveal(document.querySelector("#scroller .advised"));
}

/**
 * Return whether the question in `shown` offers buildings from the market.
 * @param {Shown | null} shown
 */
export const isInMarket = (shown) => Boolean(shown?.asked?.offers.some(({ things }) => things[0]?.startsWith("market:")));

/**
 * Scroll to the answers to the question in `shown`, and focus the first for a keyboard user.
 *
 * `old` is what was shown before. After a building decision, and at the end of the game, the table
 * first returns to its top. Nothing happens while the player is typing, or is in a dialog or a
 * menu.
 * @param {Shown} shown @param {Shown | null} old
 */
export function leadTo(shown, old) {
  const focus = document.activeElement;
  if (focus?.closest("dialog, select") || (focus instanceof HTMLInputElement && focus.value)) return;
  const hasBuilt = isInMarket(old) && !isInMarket(shown) && !shown.table.to_draft?.length;
  if (hasBuilt || (shown.result && !old?.result)) byId("scroller").scrollTo(0, 0);
  revealAnswers();
  if (usesKeyboard && !focus?.closest("input")) answers()[0]?.focus({ preventScroll: true });
}
