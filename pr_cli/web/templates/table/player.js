// Drawing one player's board.

/** @import { Counts, Game, Player, Position, Worker } from "./types.js" */
import { drawBuilding } from "./buildings.js";
import { _ } from "../common/messages.js";
import { amount, asThing, circle, drawBarrels, drawSomeBarrels, drawTile, element, emblem, icon, labelled, times, withData, workersOn } from "./pieces.js";

/**
 * Return `count` empty spaces of an island or a city.
 * @param {number} count
 */
const plots = (count) => times(count, () => element("div", "plot"));

/** @param {Game} game @param {Player} now @param {Player} before */
function drawIsland(game, now, before) {
  const tiles = game.tiles.flatMap(({ id, circles }) => {
    /** @param {Player} player */
    const staff = (player) => workersOn(player, id, player.island[id] ?? 0);
    const earlier = staff(before);
    return staff(now).map((worker, at) =>
      asThing(`own:${id}`, drawTile(game, id, circles > 0 && worker, worker !== earlier[at])),
    );
  });
  /** @param {Player} player */
  const size = (player) => Object.values(player.island).reduce((sum, count) => sum + count, 0);
  const classes = ["island", size(now) < size(before) && "changed"];
  return element("div", classes, tiles, plots(game.spaces.island - tiles.length));
}

/** @param {Game} game @param {Player} now @param {Player} before */
function drawCity(game, now, before) {
  const built = now.city.reduce((sum, id) => sum + game.buildings[id].spaces, 0);
  const buildings = now.city.map((id) => drawBuilding(game, id, now, before));
  const city = element("div", "city", buildings, plots(game.spaces.city - built));
  return withData(city, { filled: `${built}/${game.spaces.city}` });
}

/**
 * Return the counts of the player's workers who wait in San Juan, on no tile or building.
 * @param {Game} game @param {Player} now @param {Player} before
 */
function drawSanJuan(game, now, before) {
  /** @param {"colonists" | "nobles"} sort @param {string} label @param {Worker} worker */
  const waiting = (sort, label, worker) =>
    amount(`${sort}-in-san-juan`, label, circle(worker), now[sort]["san-juan"] ?? 0, before[sort]["san-juan"] ?? 0);
  const town = element(
    "div",
    "row town",
    element("span", "label", "San Juan"),
    waiting("colonists", _("colonists in San Juan"), "colonist"),
    game.nobles && waiting("nobles", _("nobles in San Juan"), "noble"),
  );
  return asThing("own:san-juan", town);
}

/** @param {Game} game @param {Counts} output */
function drawOutput(game, output) {
  const barrels = drawSomeBarrels(game, output);
  return element("div", "row output", element("span", "label", _("Makes")), barrels.length ? barrels : element("span", "soft", _("nothing")));
}

/**
 * Return the player's VP chips, or a question mark if they are secret.
 * @param {Player} now @param {Player} before
 */
function drawChips(now, before) {
  if (now.vp !== null) return asThing("own:vp", amount("vp", _("VP chips"), icon("vp"), now.vp, before.vp ?? now.vp));
  return labelled(element("span", "amount", icon("vp"), "?"), _("VP chips: secret"));
}

/** @param {Player} now @param {Player} before */
function drawScore(now, before) {
  const isSecret = now.vp === null;
  const score = amount("score", isSecret ? _("score without the secret chips") : _("score"), null, now.score, before.score);
  score.classList.add("score");
  score.classList.toggle("secret", isSecret);
  return score;
}

/**
 * Return the board of `seat` in `position`, marking what differs from the position `earlier`.
 * @param {Game} game @param {number} seat @param {Position} position @param {Position} earlier
 */
export function drawPlayer(game, seat, position, earlier) {
  const [now, before] = [position.players[seat], earlier.players[seat]];
  /** @param {string} text @param {string} kind */
  const badge = (text, kind) => element("span", ["badge", kind], text);
  const name = element("h2", "", element("bdi", "", game.names[seat]));
  name.title = game.names[seat];
  const board = element(
    "article",
    [`card player series-${seat}`, position.deciding === seat && "deciding"],
    element(
      "header",
      "",
      emblem(seat),
      name,
      position.deciding === seat && badge(_("to move"), "strong"),
      position.winners.includes(seat) && badge(_("winner"), "strong"),
      position.forfeits.includes(seat) && badge(_("forfeit"), "alarm"),
      drawScore(now, before),
    ),
    element(
      "div",
      "row stock",
      amount("doubloons", _("doubloons"), icon("doubloon"), now.doubloons, before.doubloons),
      drawChips(now, before),
      drawBarrels(game, "own-goods", now.goods, before.goods),
    ),
    element("div", "estate", drawIsland(game, now, before), drawCity(game, now, before)),
    element(
      "div",
      "row san-juan",
      now.output && drawOutput(game, now.output),
      drawSanJuan(game, now, before),
      position.governor === seat && element("span", "badge governor", icon("governor"), _("governor")),
    ),
  );
  return withData(board, { seat });
}
