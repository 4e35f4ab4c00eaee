// Scrolling to what the player needs next, and moving the keyboard's focus there. Two bars cover
// part of the window: the masthead at the top, and the turn bar at the bottom.

/** @import { Shown } from "../types.js" */
import { byId, the } from "../../table/pieces.js";
import { answers } from "./pointing.js";

let usesKeyboard = false;
// Only Tab counts as using the keyboard. If a player who scrolls with the space bar had the focus
// moved to an answer, their next press would make a move.
addEventListener("keydown", ({ key, altKey, metaKey }) => (usesKeyboard ||= key === "Tab" && !altKey && !metaKey));
addEventListener("pointerdown", () => (usesKeyboard = false));

/**
 * Keep the heights of the two bars in CSS variables, so that the style sheet can leave room for
 * them.
 */
export function watchBars() {
  const observer = new ResizeObserver(measureBars);
  for (const id of ["masthead", "turn"]) observer.observe(byId(id));
}

function measureBars() {
  for (const id of ["masthead", "turn"]) document.documentElement.style.setProperty(`--${id}`, `${byId(id).offsetHeight}px`);
}

/** @param {string} seat */
export const lookAtBoard = (seat) => the(`.player[data-seat="${seat}"]`, HTMLElement).scrollIntoView({ block: "nearest" });

/**
 * Return whether the question in `shown` offers buildings from the market.
 * @param {Shown | null} shown
 */
const isInMarket = (shown) => shown?.asked?.offers.some(({ things }) => things[0]?.startsWith("market:"));

/**
 * Scroll to the first answer to the question in `shown`, and focus it for a keyboard user.
 *
 * `old` is what was shown before. After a building decision, and at the end of the game, the page
 * first returns to its top. Nothing happens while the player is typing, or is in a dialog or a
 * menu.
 * @param {Shown} shown @param {Shown | null} old
 */
export function leadTo(shown, old) {
  const focus = document.activeElement;
  if (focus?.closest("dialog, select") || (focus instanceof HTMLInputElement && focus.value)) return;
  const [first] = answers();
  const hasBuilt = isInMarket(old) && !isInMarket(shown) && !shown.table.to_draft?.length;
  if (hasBuilt || (shown.result && !old?.result)) scrollTo(0, 0);
  if (!first) return;
  measureBars();
  (first.closest(".player, .market-card, .roles, [data-area]") ?? first).scrollIntoView({ block: "nearest" });
  if (usesKeyboard && !focus?.closest("input")) first.focus({ preventScroll: true });
}
