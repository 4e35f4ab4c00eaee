// Drawing buildings: in a player's city, in the market, and on the pop-up card that explains one.

/** @import { Building, Child, Classes, Counts, Game, Player, Position } from "./types.js" */
import { _, ngettext } from "../common/messages.js";
import { amount, asThing, circle, differs, element, icon, labelled, printedName, targetOf, times, withData, workersOn } from "./pieces.js";

const CARD_MARGIN = 8; // pixels

/**
 * Return the classes that give a production building the colour of its good.
 * @param {Building} facts
 */
const colourOf = ({ good }) => (good ? `plant ${good}` : "");

/** @param {string} id @param {Classes[]} classes @param {...Child} children */
function buildingButton(id, classes, ...children) {
  const node = withData(element("button", ["building", ...classes], children), { building: id });
  node.type = "button";
  return node;
}

/**
 * Return the building `id` as it stands in the city of the player `now`, with its workers.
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
    element("span", "effect", facts.effect),
    element("span", "row", workers.map(circle), element("span", "points", facts.vp)),
  );
  const state = [_("{count} VP", { count: facts.vp }), ...workers.map((worker) => game.things[worker])];
  if (off) state.push(_("switched off"));
  node.title = node.ariaLabel = `${game.things[id]} (${facts.effect}): ${state.join(", ")}`;
  return withData(node, { place: id, thing: `own:${id}` });
}

/**
 * Return a building's `price` and victory points. If the price is not its usual cost, that cost is
 * shown struck out.
 * @param {Building} facts @param {number} [price]
 */
function drawFigures({ cost, vp }, price = cost) {
  return [
    amount("cost", price === cost ? _("cost") : _("your price"), icon("doubloon"), price),
    price !== cost && labelled(element("s", "soft", cost), `${_("cost")}: ${cost}`),
    amount("vp", _("victory points"), icon("vp"), vp),
  ];
}

/** @param {number} column */
const quarryLimit = (column) =>
  ngettext("At most {count} quarry lowers its price.", "At most {count} quarries lower its price.", column);

/**
 * Return the market's entry for the building `id`, of which `left` copies remain. `left` is
 * undefined for a building that is still to be drafted. `price` is what the reader would pay.
 * @param {Game} game @param {string} id @param {number | undefined} left @param {number | undefined} before
 * @param {number} [price]
 */
function drawOffer(game, id, left, before, price) {
  const facts = game.buildings[id];
  const copies = left === undefined ? _("to draft") : ngettext("{count} left", "{count} left", left);
  const offer = buildingButton(
    id,
    [colourOf(facts), left === 0 && "sold-out", left === undefined && "undrafted", left !== before && "changed"],
    printedName(game.things[id]),
    element("span", "effect", facts.effect),
    element("span", "row", drawFigures(facts, price), withData(element("span", "left", copies), { count: left ?? "?" })),
  );
  return element("li", "", asThing(`market:${id}`, offer));
}

/**
 * Return the buildings for sale, as one list for each column of the game board. Above each list are
 * the quarries that can lower its prices.
 * @param {Game} game @param {Position} now @param {Position} before @param {Counts} prices what the reader would pay
 */
export function drawMarket(game, now, before, prices = {}) {
  const ids = [...Object.keys(now.supply.buildings), ...(now.to_draft ?? [])];
  ids.sort((one, other) => game.buildings[one].cost - game.buildings[other].cost);
  /** @type {HTMLElement[][]} */
  const columns = [];
  for (const id of ids) {
    const offer = drawOffer(game, id, now.supply.buildings[id], before.supply.buildings[id], prices[id]);
    (columns[game.buildings[id].column] ??= []).push(offer);
  }
  return columns.flatMap((offers, column) => {
    const limit = labelled(element("div", "row limit", times(column, () => icon("quarry"))), quarryLimit(column));
    return element("div", "", limit, element("ul", "", offers));
  });
}

/**
 * Return the content of the card that explains the building `id`. `price` is what the reader would
 * pay.
 * @param {Game} game @param {string} id @param {number} [price]
 */
export function drawCard(game, id, price) {
  const facts = game.buildings[id];
  return [
    element("h3", "", game.things[id]),
    element("p", "row stock", drawFigures(facts, price), element("span", "row", times(facts.circles, () => circle("empty")))),
    element("p", "", facts.text),
    element("p", "soft", quarryLimit(facts.column)),
  ];
}

/**
 * Position `card` at `subject`: below the element `clearOf`, or above it if the window has more
 * room there. The card always stays inside the window.
 * @param {HTMLElement} card @param {Element} subject @param {Element} clearOf
 */
export function placeBeside(card, subject, clearOf = subject) {
  /** @param {number} wanted @param {number} room */
  const inside = (wanted, room) => Math.max(CARD_MARGIN, Math.min(wanted, room - CARD_MARGIN));
  const { top, bottom } = clearOf.getBoundingClientRect();
  const wantedTop = top + bottom < innerHeight ? bottom + CARD_MARGIN : top - CARD_MARGIN - card.offsetHeight;
  const { left } = subject.getBoundingClientRect();
  card.style.left = `${scrollX + inside(left, document.documentElement.clientWidth - card.offsetWidth)}px`;
  card.style.top = `${scrollY + inside(wantedTop, innerHeight - card.offsetHeight)}px`;
}

/**
 * Let a tap anywhere close a popover. Before 18.3, iOS does that only if the tapped element or an
 * ancestor has a listener.
 */
export const allowLightDismiss = () => document.body.addEventListener("pointerdown", () => undefined);

/**
 * Make a click on any building inside `holder` open its card. Return a function that closes the
 * card.
 * @param {Game} game @param {HTMLElement} holder
 */
export function explainBuildings(game, holder) {
  const card = element("div", "card building-card");
  card.popover = "auto";
  card.role = "status";
  holder.append(card);
  allowLightDismiss();
  holder.addEventListener("click", (event) => {
    const building = targetOf(event, "[data-building]");
    if (!building?.dataset.building) return;
    card.togglePopover(true);
    card.replaceChildren(...drawCard(game, building.dataset.building));
    placeBeside(card, building);
  });
  return () => card.togglePopover?.(false);
}
