// Showing the coach's verdict on the game screen. Its headline and its buttons take the place of
// the turn bar, and its reasons that of a hint, so that the table stays in view.

/** @import { Game } from "../../table/types.js" */
/** @import { Verdict } from "./types.js" */
import { _ } from "../../common/messages.js";
import { byId, element, withPlayers } from "../../table/pieces.js";
import { announce } from "../notices.js";

/** @param {Game} game @param {Verdict} verdict */
function drawReasons(game, { preface, comparison }) {
  if (!comparison) return [];
  const { played, better, reasons } = comparison;
  return [
    ...(preface ? [element("p", "", preface)] : []),
    element("p", "played", played),
    element("p", "better", better),
    element("h3", "", _("With the better choice, on average:")),
    element("ul", "", reasons.map((line) => element("li", "", withPlayers(game, line)))),
  ];
}

/**
 * Show `verdict` with `buttons`, of which one has to be pressed before the player can move again.
 * @param {Game} game @param {Verdict} verdict @param {HTMLElement[]} buttons
 */
export function showVerdict(game, verdict, buttons) {
  const [bar, reasons] = [byId("verdict"), byId("verdict-reasons")];
  const headline = element("header", "", element("h2", "", verdict.title), verdict.note && element("p", "", verdict.note));
  reasons.replaceChildren(...drawReasons(game, verdict));
  bar.replaceChildren(headline, element("div", "row", buttons));
  bar.classList.toggle("right", verdict.is_right);
  if (!document.activeElement?.closest("input, dialog")) bar.focus({ preventScroll: true });
  announce(`${headline.innerText} ${reasons.innerText}`);
}

export function hideVerdict() {
  for (const id of ["verdict", "verdict-reasons"]) byId(id).replaceChildren();
}

/**
 * Return the result of `judging`, and say that the coach is thinking for as long as that takes.
 * @template T @param {Promise<T>} judging
 */
export async function whileJudging(judging) {
  byId("judging").hidden = false;
  const result = await judging;
  byId("judging").hidden = true;
  return result;
}
