// Keeping what matters in sight between the two bars, and the keyboard's focus on the question.

/** @import { Shown } from "../types.js" */
import { byId, the } from "../../table/pieces.js";
import { answers } from "./pointing.js";

let usesKeyboard = false;
// One who only scrolls with the space bar must not find that it has made a move.
addEventListener("keydown", ({ key, altKey, metaKey }) => (usesKeyboard ||= key === "Tab" && !altKey && !metaKey));
addEventListener("pointerdown", () => (usesKeyboard = false));

/** The style sheet leaves room for the bars, whose heights depend on what they say. */
export function watchBars() {
  const observer = new ResizeObserver(measureBars);
  for (const id of ["masthead", "turn"]) observer.observe(byId(id));
}

function measureBars() {
  for (const id of ["masthead", "turn"]) document.documentElement.style.setProperty(`--${id}`, `${byId(id).offsetHeight}px`);
}

/** @param {string} seat */
export const lookAtBoard = (seat) => the(`.player[data-seat="${seat}"]`, HTMLElement).scrollIntoView({ block: "nearest" });

/** @param {Shown | null} shown */
const isInMarket = (shown) => shown?.asked?.offers.some(({ things }) => things[0]?.startsWith("market:"));

/** Leaves alone a player who is typing, or is in a dialog. @param {Shown} shown @param {Shown | null} old */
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
