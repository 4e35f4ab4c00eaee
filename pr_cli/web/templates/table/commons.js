// Drawing the middle of the table: the roles, ships, trading house, face-up tiles and supply.

/** @import { Child, Countdown, Game, Position, Ship, Supply } from "./types.js" */
import { _, pgettext } from "../common/messages.js";
import { amount, asThing, barrel, circle, differs, drawBarrels, drawTile, element, icon, labelled, printedName, seatTag, times, withData } from "./pieces.js";

const NEAR_END = 0.25; // an ending is marked once no more than this share is left

/**
 * Return the card of `role`, with the doubloons on it and the player who has chosen it.
 * @param {Game} game @param {string} role @param {Position} now @param {Position} before
 */
function drawRole(game, role, now, before) {
  const chooser = now.choosers[role];
  const taken = chooser !== undefined;
  const coins = now.roles[role];
  const classes = ["role", taken && "taken", now.role === role && "current"];
  const card = element(
    "div",
    [...classes, taken && chooser !== before.choosers[role] && "changed"],
    icon(role.replace(/-2$/, ""), "sign"),
    printedName(game.things[role]),
    taken && seatTag(game, chooser),
    coins > 0 && amount("doubloons", _("doubloons"), icon("doubloon"), coins, before.roles[role]),
  );
  card.title = game.role_texts[role];
  return withData(card, { role, thing: `role:${role}` });
}

/**
 * Return `size` spaces for barrels, of which the first hold `goods` and the rest are empty.
 * @param {Game} game @param {number} size @param {string[]} goods
 */
function berths(game, size, goods) {
  return times(size, (at) => (at < goods.length ? barrel(game, goods[at]) : element("span", "berth")));
}

/** @param {Game} game @param {Ship} ship @param {Ship} before */
function drawShip(game, ship, before) {
  const { size, load, good } = ship;
  const hold = element("div", "row", berths(game, size, good ? times(load, () => good) : []));
  const classes = ["ship cargo", differs(ship, before) && "changed"];
  const cargo = good ? _("{count} {good}", { count: load, good: game.things[good] }) : pgettext("ship", "empty");
  const hull = element("div", "hull", `${load}/${size}`);
  return asThing(`ship:${size}`, labelled(element("div", classes, hold, hull), _("ship of {size}: {cargo}", { size, cargo })));
}

/** @param {Game} game @param {Position} now @param {Position} before */
function drawColonistShip(game, now, before) {
  const colonists = amount("colonist-ship", _("colonists on the ship"), circle("colonist"), now.colonist_ship, before.colonist_ship);
  const nobles = amount("noble-ship", _("nobles on the ship"), circle("noble"), now.noble_ship, before.noble_ship);
  const aboard = element("div", "row", asThing("arriving:colonist", colonists), game.nobles && asThing("arriving:noble", nobles));
  return element("div", "ship arrivals", aboard, element("div", "hull", _("colonists")));
}

/** @param {Game} game @param {string[]} now @param {string[]} before */
function drawTradingHouse(game, now, before) {
  const house = element("div", "row house", berths(game, game.spaces.trading_house, now));
  const held = now.map((good) => game.things[good]).join(", ") || pgettext("trading house", "empty");
  return asThing("house", labelled(element("div", differs(now, before) && "changed", house), `${_("Trading house")}: ${held}`));
}

/**
 * Return a pile of `count` tiles, shown by the icon `kind`.
 * @param {string} kind @param {string} label @param {number} count
 */
const pile = (kind, label, count) => labelled(element("div", ["pile", kind], icon(kind), count), `${label}: ${count}`);

/**
 * Return the stack, any tile just drawn from it, the face-up plantations and the quarries.
 * @param {Game} game @param {Position} now @param {Position} before
 */
function drawTiles(game, now, before) {
  const row = now.face_up.map((kind) => asThing(`row:${kind}`, drawTile(game, kind)));
  return element(
    "div",
    "row tiles",
    asThing("stack", pile("stack", _("tiles in the stack"), now.stack)),
    now.drawn && asThing("drawn", drawTile(game, now.drawn, false, true)),
    element("div", ["row", differs(now.face_up, before.face_up) && "changed"], row),
    asThing("row:quarry", pile("quarry", _("quarries"), now.supply.quarries)),
  );
}

/**
 * Return the supply, except for the things in `countdowns`, which are drawn with the endings.
 * @param {Game} game @param {Supply} now @param {Supply} before @param {Record<string, Countdown>} countdowns
 */
function drawSupply(game, now, before, countdowns = {}) {
  /** @param {"vp" | "colonists" | "nobles" | "quarries"} id @param {string} label @param {Child} picture */
  const stock = (id, label, picture) => (countdowns[id] ? null : amount(id, label, picture, now[id], before[id]));
  return element(
    "div",
    "row stock",
    stock("vp", _("VP chips"), icon("vp")),
    stock("colonists", _("colonists"), circle("colonist")),
    game.nobles && stock("nobles", _("nobles"), circle("noble")),
    stock("quarries", _("quarries"), element("span", "barrel quarry", icon("quarry"))),
    drawBarrels(game, "supply", now.goods, before.goods),
  );
}

/**
 * Return how near each ending is: what is left, over a bar that empties as the game goes on. A change
 * is not marked, since red here means that the end is near.
 * @param {Record<string, Countdown>} now
 */
function drawCountdowns(now) {
  /** @type {Record<string, [string, Child]>} */
  const kinds = {
    vp: [_("VP chips left (the last round is the one in which they run out)"), icon("vp")],
    colonists: [_("colonists left (the last round is the one in which too few are left to refill their ship)"), circle("colonist")],
    city: [_("free spaces in the fullest city (the last round is the one in which a city is filled)"), icon("city")],
  };
  const countdowns = Object.entries(now).map(([id, { left, start }]) => {
    const node = amount(id, ...kinds[id], left);
    node.classList.add("countdown");
    node.classList.toggle("near", left <= start * NEAR_END);
    node.style.setProperty("--left", `${(100 * left) / Math.max(start, left, 1)}%`);
    return asThing(`ending:${id}`, node);
  });
  return element("div", "row stock", countdowns);
}

/**
 * Return everything in the middle of the table in the position `now`.
 * @param {Game} game @param {Position} now @param {Position} before
 */
export function drawCommons(game, now, before) {
  /** @param {string} name @param {string} title @param {Child} content */
  const place = (name, title, content) =>
    withData(element("div", "", element("h2", "label", title), content), { area: name });
  const ships = now.ships.map((ship, at) => drawShip(game, ship, before.ships[at]));
  return [
    element("div", "roles", game.roles.map((role) => drawRole(game, role, now, before))),
    element(
      "div",
      "places",
      place("ships", _("Ships"), element("div", "row sea", ships, drawColonistShip(game, now, before))),
      place("trading-house", _("Trading house"), drawTradingHouse(game, now.trading_house, before.trading_house)),
      place("face-up", _("Face up"), drawTiles(game, now, before)),
      place("supply", _("Supply"), drawSupply(game, now.supply, before.supply, now.countdowns)),
      now.countdowns && place("endings", _("Until the end"), drawCountdowns(now.countdowns)),
    ),
  ];
}
