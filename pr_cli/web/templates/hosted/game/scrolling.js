// Scrolling to what the player needs next, and moving the keyboard's focus there. On a large screen
// all of the table is in view, and nothing scrolls.

/** @import { Shown } from "./types.js" */
import { byId, the } from "../../table/pieces.js";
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

/** @param {string} selector */
export const lookAt = (selector) => the(selector, HTMLElement).scrollIntoView({ block: "start" });

/** Scroll to the things on the table that a hint has marked. */
export const revealAdvised = () => reveal(document.querySelector("#scroller .advised"));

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
  const [first] = answers();
  const hasBuilt = isInMarket(old) && !isInMarket(shown) && !shown.table.to_draft?.length;
  if (hasBuilt || (shown.result && !old?.result)) byId("scroller").scrollTo(0, 0);
  if (!first) return;
  if (first.closest("[data-area=face-up]")) reveal(document.querySelector("#mine .island"));
  reveal(first.closest(PART));
  reveal(first);
  if (usesKeyboard && !focus?.closest("input")) first.focus({ preventScroll: true });
}
