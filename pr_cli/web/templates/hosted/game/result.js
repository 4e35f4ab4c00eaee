// The result of a game: who won, the scores, and the links for what to do next.

/** @import { Result } from "../../table/result.js" */
/** @import { Game } from "../../table/types.js" */
/** @import { Table, You } from "../types.js" */
import { _ } from "../../common/messages.js";
import { element, withPlayers } from "../../table/pieces.js";
import { drawScores } from "../../table/result.js";
import { address, language, pageAddress, tableId } from "../addresses.js";
import { button, link } from "../controls.js";

/**
 * A hosted game's result. That of the guided game has a `farewell` to the learner.
 * @typedef {Result & { farewell?: string }} HostedResult
 */

/**
 * Return the button or link that leads to the next game, or null if this visitor has none.
 * @param {HostedResult} result @param {Table} table @param {You} you
 */
function drawNextGame({ farewell }, { rematch }, { seat, maker }) {
  if (farewell) return link(pageAddress(""), "button primary", _("Play a full game"));
  if (seat !== null || maker) return button("rematch", "", "primary", rematch ? _("Join the rematch") : _("Rematch"));
  return rematch ? link(address(rematch), "button", _("Watch the rematch")) : null;
}

/** @param {Game} game @param {HostedResult} result @param {Table} table @param {You} you */
export function drawResult(game, result, table, you) {
  /** @param {string} path @param {string} words */
  const page = (path, words) =>
    Object.assign(link(address(`${tableId}/${path}`, { lang: language }), "button", words), { target: "_blank" });
  const ways = [
    drawNextGame(result, table, you),
    page("replay", _("Replay")),
    page("review", _("The coach's review")),
    Object.assign(link(address(`${tableId}/log`), "button", _("Download the log")), { download: `${tableId}.jsonl` }),
  ];
  const farewell = result.farewell ? [element("p", "", result.farewell)] : [];
  return [element("h2", "", withPlayers(game, result.verdict)), drawScores(game, result), ...farewell, element("div", "row", ways)];
}
