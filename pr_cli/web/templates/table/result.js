// The final scores by source, with each large building's bonus, any forfeit and any tie-break.

/** @import { Game } from "./types.js" */
import { _ } from "../common/messages.js";
import { element, seatTag, withPlayers } from "./pieces.js";

/**
 * One player's result. `points` has an item for each source, and `forfeit` is "" or a remark.
 * @typedef {{ seat: number, rank: number, points: number[], score: number, bonuses: string[], forfeit: string }} ScoreRow
 */
/**
 * A game's result, from web/table/result.py. `ending` says why it ended, and `rows` are best first.
 * @typedef {{ ending: string, verdict: string, ties: string[], sources: string[], rows: ScoreRow[] }} Result
 */

/**
 * Return the table's section for one player: their points, and under those their large buildings.
 * @param {Game} game @param {ScoreRow} row
 */
function drawScoreRow(game, { seat, rank, points, score, bonuses, forfeit }) {
  const remark = forfeit && [" ", element("span", "badge alarm", forfeit)];
  const player = Object.assign(element("th", "", `${rank}. `, seatTag(game, seat), remark), { scope: "row" });
  const cells = [...points.map((each) => element("td", "", each)), element("td", "total", score)];
  const earned = Object.assign(element("td", "bonuses", bonuses.join(", ")), { colSpan: 1 + cells.length });
  return element("tbody", "", element("tr", "", player, cells), bonuses.length > 0 && element("tr", "", earned));
}

/**
 * Return why the game ended, the table of scores, and the tie-breaks of `result`.
 * @param {Game} game @param {Result} result
 */
export function drawScores(game, { ending, ties, sources, rows }) {
  const headings = [_("player"), ...sources, _("total")].map((heading) => element("th", "", heading));
  const table = element("table", "", element("thead", "", element("tr", "", headings)), rows.map((row) => drawScoreRow(game, row)));
  return element("div", "final-scores", element("p", "", ending), table, ties.map((tie) => element("p", "", withPlayers(game, tie))));
}
