// Draws a position beside the one before it, and marks what differs. This module and those that it
// imports keep no state, and know no rule and no page: every figure comes from the engine.

/** @import { Game, Position } from "./types.js" */
import { drawMarket } from "./buildings.js";
import { drawCommons } from "./commons.js";
import { fill } from "./pieces.js";
import { drawPlayer } from "./player.js";

/**
 * The holders are the page's three elements for the table.
 * @param {Record<"commons" | "players" | "market", Element>} holders
 * @param {Game} game
 * @param {Position} now
 * @param {Position} before
 */
export function drawTable({ commons, players, market }, game, now, before) {
  fill(commons, drawCommons(game, now, before));
  fill(players, game.names.map((_name, seat) => drawPlayer(game, seat, now, before)));
  fill(market, drawMarket(game, now, before));
}
