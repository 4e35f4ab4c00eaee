// Drawing a position, with marks on whatever differs from an earlier position.
//
// The modules of this folder keep no state and know no rule: every figure comes from the engine. In
// all of them `game` has the names and fixed facts of the game, `now` is what to draw, and `before`
// is the same thing in the earlier position. A `draw...` function returns new elements, and gives
// the class "changed" to those that differ from `before`.

/** @import { Game, Position } from "./types.js" */
import { drawMarket } from "./buildings.js";
import { drawCommons } from "./commons.js";
import { fill } from "./pieces.js";
import { drawPlayer } from "./player.js";

/**
 * Draw the position `now` into the page's three `holders`, marking what differs from `before`.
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
