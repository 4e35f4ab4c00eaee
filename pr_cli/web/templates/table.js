// Draws a position beside the one before it, and marks what differs. This module and those that it
// imports keep no state, and know no rule and no page: every figure comes from the engine.

/** @import { Game, Position } from "./types.js" */
import { drawMarket } from "./buildings.js";
import { drawCommons } from "./commons.js";
import { drawPlayer } from "./player.js";

/**
 * Leaves in place the parts that look as they did, since laying them out takes most of the time.
 * @param {Element} holder @param {Element[]} parts
 */
function fill(holder, parts) {
  if (holder.children.length !== parts.length) holder.replaceChildren(...parts);
  parts.forEach((part, at) => {
    if (!part.isEqualNode(holder.children[at])) holder.children[at].replaceWith(part);
  });
}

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
  fill(market, drawMarket(game, now.supply.buildings, before.supply.buildings));
}
