// The rows of the lobby's two lists: the visitor's own games, and the other tables.

/** @import { Child } from "../../table/types.js" */
/** @import { OwnGame, Table } from "../types.js" */
import { _, ngettext } from "../../common/messages.js";
import { element, emblem } from "../../table/pieces.js";
import { language, pageAddress } from "../addresses.js";
import { link } from "../controls.js";

/**
 * The units in which a past time is told, each with its length in seconds, the longest first.
 * @type {[Intl.RelativeTimeFormatUnit, number][]}
 */
const UNITS = [["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];

/**
 * Return how long ago `time` is, as in "5 minutes ago". It is in seconds since 1970.
 * @param {number} time
 */
function ago(time) {
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return unit && length ? new Intl.RelativeTimeFormat(language).format(-Math.floor(seconds / length), unit) : _("just now");
}

/**
 * Return the line with the players called `labels`, in which "" is an open seat.
 * @param {string[]} labels @param {number[]} [scores]
 */
function drawPlayers(labels, scores) {
  const players = labels.map((label, seat) =>
    element("span", ["seat", !label && "soft"], emblem(seat), element("bdi", "", label || _("open seat")), scores && [" ", element("b", "", scores[seat])]),
  );
  return element("p", "row names", players);
}

/**
 * Return a row with `lines` of text and a link to `table`, which says `way`.
 * @param {string} table @param {Child[]} lines @param {string} way @param {boolean} isUrged
 */
const drawRow = (table, lines, way, isUrged) =>
  element("li", "", element("div", "", lines), link(pageAddress(table), ["button", isUrged && "primary"], way));

/** @param {number} count */
const openSeats = (count) => ngettext("{count} open seat", "{count} open seats", count);

/** @param {OwnGame} game */
export const isOwnTurn = ({ seat, deciding }) => seat !== null && seat === deciding;

/**
 * Return what matters most about `game`: whose turn it is, how it has ended, or what it waits for.
 * @param {OwnGame} game
 */
function headline(game) {
  const { labels, seat, deciding, result } = game;
  if (result) {
    if (seat === null) return _("The game is over.");
    if (!result.winners.includes(seat)) return _("You came in place {rank} of {count}.", { rank: result.ranks[seat], count: labels.length });
    return result.winners.length > 1 ? _("You shared the win.") : _("You won.");
  }
  if (isOwnTurn(game)) return _("Your turn");
  if (deciding !== null) return _("{player} is to move.", { player: labels[deciding] || _("Seat {seat}", { seat: deciding + 1 }) });
  const open = labels.filter((label) => !label).length;
  return open ? openSeats(open) : _("The game has not started yet.");
}

/** @param {OwnGame} game */
export function drawOwnGame(game) {
  const facts = [game.round && _("Round {round}", { round: game.round }), ago(game.changed), game.seat === null && _("you have no seat")];
  const lines = [
    element("p", "headline", headline(game)),
    drawPlayers(game.labels, game.result?.scores),
    element("p", "soft", facts.filter(Boolean).join(" · ")),
  ];
  return drawRow(game.id, lines, isOwnTurn(game) ? _("Play") : game.result ? _("Result") : _("Go back"), isOwnTurn(game));
}

/** @param {Table} table */
export function drawListed({ id, status, seats, rule_words: rules }) {
  const open = status === "over" ? 0 : seats.filter(({ name }) => name === null).length;
  const state = open ? openSeats(open) : { waiting: _("about to start"), playing: _("being played"), over: _("finished") }[status];
  const lines = [drawPlayers(seats.map(({ label }) => label ?? "")), element("p", "soft rule-words", [state, ...rules].join(" · "))];
  return drawRow(id, lines, open ? _("Join") : _("Watch"), open > 0);
}
