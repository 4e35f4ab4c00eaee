// The result of a game: each player's score by source, and the links for what to do next.

/** @import { Game } from "../../table/types.js" */
/** @import { Result, Table, You } from "../types.js" */
import { _ } from "../../common/messages.js";
import { element, seatTag, times, withPlayers } from "../../table/pieces.js";
import { address, language, tableId } from "../addresses.js";
import { button, link } from "../controls.js";

/** @param {Game} game @param {Result} result @param {Table} table */
function drawScores(game, { scores, ranks, sources }, table) {
  const seats = times(scores.length, (seat) => seat).sort((one, other) => ranks[one] - ranks[other]);
  const headings = [_("player"), ...Object.keys(sources), _("total")].map((heading) => element("th", "", heading));
  const rows = seats.map((seat) => {
    const points = [...Object.values(sources), scores].map((bySeat) => element("td", "", bySeat[seat]));
    const remark = table.seats[seat].resigned && [" ", element("span", "badge alarm", _("resigned"))];
    return element("tr", "", element("th", "", `${ranks[seat]}. `, seatTag(game, seat), remark), points);
  });
  return element("table", "", element("thead", "", element("tr", "", headings)), element("tbody", "", rows));
}

/** @param {Game} game @param {Result} result @param {Table} table @param {You} you */
export function drawResult(game, result, table, you) {
  /** @param {string} path @param {string} words */
  const page = (path, words) =>
    Object.assign(link(address(`${tableId}/${path}`, { lang: language }), "button", words), { target: "_blank" });
  const isPlayer = you.seat !== null || you.maker;
  const ways = [
    isPlayer && button("rematch", "", "primary", table.rematch ? _("Join the rematch") : _("Rematch")),
    !isPlayer && table.rematch && link(address(table.rematch), "button", _("Watch the rematch")),
    page("replay", _("Replay")),
    page("review", _("Coach's review (takes a while)")),
    Object.assign(link(address(`${tableId}/log`), "button", _("Download the log")), { download: `${tableId}.jsonl` }),
  ];
  return [element("h2", "", withPlayers(game, result.verdict)), drawScores(game, result, table), element("div", "row", ways)];
}
