// Buildings: in a city, for sale, and on the card that says what one does.

/** @import { Building, Child, Classes, Counts, Game, Player } from "./types.js" */
import { _, ngettext } from "./messages.js";
import { amount, circle, differs, element, icon, printedName, targetOf, times, withData, workersOn } from "./pieces.js";

const MARGIN = 8; // pixels, around the card

/** @param {Building} facts */
const colourOf = ({ good }) => (good ? `plant ${good}` : "");

/** @param {string} id @param {Classes[]} classes @param {...Child} children */
function buildingButton(id, classes, ...children) {
  const node = withData(element("button", ["building", ...classes], children), { building: id });
  node.type = "button";
  return node;
}

/**
 * One that a player owns.
 * @param {Game} game @param {string} id @param {Player} now @param {Player} before
 */
export function drawBuilding(game, id, now, before) {
  const facts = game.buildings[id];
  /** @param {Player} player */
  const look = (player) => ({
    owned: player.city.includes(id),
    off: player.off.includes(id),
    workers: workersOn(player, id, facts.circles),
  });
  const { off, workers } = look(now);
  const changed = differs(look(now), look(before));
  const node = buildingButton(
    id,
    [colourOf(facts), facts.spaces > 1 && "large", off && "off", changed && "changed"],
    printedName(game.things[id]),
    element("span", "row", workers.map(circle), element("span", "points", facts.vp)),
  );
  const state = [_("{count} VP", { count: facts.vp }), ...workers.map((worker) => game.things[worker])];
  if (off) state.push(_("switched off"));
  node.title = node.ariaLabel = `${game.things[id]} (${facts.effect}): ${state.join(", ")}`;
  return withData(node, { place: id });
}

/** @param {Building} facts */
function drawFigures({ cost, vp }) {
  return [amount("cost", _("cost"), icon("doubloon"), cost), amount("vp", _("victory points"), icon("vp"), vp)];
}

/** @param {Game} game @param {string} id @param {number} left @param {number} before */
function drawOffer(game, id, left, before) {
  const facts = game.buildings[id];
  const copies = element("span", "left", ngettext("{count} left", "{count} left", left));
  const offer = buildingButton(
    id,
    [colourOf(facts), left === 0 && "sold-out", left !== before && "changed"],
    printedName(game.things[id]),
    element("span", "effect", facts.effect),
    element("span", "row", drawFigures(facts), copies),
  );
  return element("li", "", offer);
}

/**
 * A list for each column of the board. `now` and `before` have the copies left, by id.
 * @param {Game} game @param {Counts} now @param {Counts} before
 */
export function drawMarket(game, now, before) {
  /** @type {HTMLElement[][]} */
  const columns = [];
  const byCost = Object.keys(now).sort((one, other) => game.buildings[one].cost - game.buildings[other].cost);
  for (const id of byCost) {
    (columns[game.buildings[id].column] ??= []).push(drawOffer(game, id, now[id], before[id]));
  }
  return columns.flatMap((offers) => element("ul", "", offers));
}

/** @param {Game} game @param {string} id */
function drawCard(game, id) {
  const facts = game.buildings[id];
  const text = facts.text.split("`").map((part, at) => (at % 2 ? element("i", "", part) : part));
  const quarries = ngettext("At most {count} quarry lowers its price.", "At most {count} quarries lower its price.", facts.column);
  return [
    element("h3", "", game.things[id]),
    element("p", "row stock", drawFigures(facts), element("span", "row", times(facts.circles, () => circle("empty")))),
    element("p", "", text),
    element("p", "soft", quarries),
  ];
}

/**
 * Below the building, or above it where the window has more room.
 * @param {HTMLElement} card @param {HTMLElement} building
 */
function placeBeside(card, building) {
  const box = building.getBoundingClientRect();
  const isHigh = box.top + box.bottom < innerHeight;
  const left = Math.min(box.left, document.documentElement.clientWidth - card.offsetWidth - MARGIN);
  card.style.left = `${scrollX + Math.max(MARGIN, left)}px`;
  card.style.top = `${scrollY + (isHigh ? box.bottom + MARGIN : box.top - MARGIN - card.offsetHeight)}px`;
}

/**
 * From now on, a tap on any building within `holder` opens its card. Returns what closes that.
 * @param {Game} game @param {HTMLElement} holder
 */
export function explainBuildings(game, holder) {
  const card = element("div", "card building-card");
  card.popover = "auto";
  card.role = "status";
  holder.append(card);
  holder.addEventListener("click", (event) => {
    const building = targetOf(event, "[data-building]");
    if (!building?.dataset.building) return;
    card.togglePopover(true);
    card.replaceChildren(...drawCard(game, building.dataset.building));
    placeBeside(card, building);
  });
  return () => card.togglePopover?.(false);
}
