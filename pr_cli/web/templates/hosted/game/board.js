// The table as one seat sees it. This takes the drawing from table/, and marks on it the things
// that the player can choose.

/** @import { Placing } from "./placing.js" */
/** @import { Seat, Table } from "../types.js" */
/** @import { Offer, Question, Shown } from "./types.js" */
import { drawMarket } from "../../table/buildings.js";
import { drawCommons } from "../../table/commons.js";
import { _ } from "../../common/messages.js";
import { amount, asThing, byId, element, emblem, fill, icon, labelled, withData } from "../../table/pieces.js";
import { drawPlayer } from "../../table/player.js";
import { button } from "../controls.js";
import { drawBriefForecast, seatsFrom } from "./forecast.js";

/**
 * Return the elements inside any of `parts` that match `selector`.
 * @param {Element[]} parts @param {string} selector @returns {HTMLElement[]}
 */
const allIn = (parts, selector) => parts.flatMap((part) => /** @type {HTMLElement[]} */ ([...part.querySelectorAll(selector)]));

/**
 * Return the legal moves of the question `asked` that a click on `thing` can stand for.
 * @param {Question | null} asked @param {string | undefined} thing
 */
export const offersAt = (asked, thing = "") => asked?.offers.filter(({ things }) => things.includes(thing)) ?? [];

/**
 * Return the legal moves of the question `asked` that are made by dragging `thing`.
 * @param {Question | null} asked @param {string | undefined} thing
 */
export const offersFrom = (asked, thing = "") => asked?.offers.filter(({ drag }) => drag?.[0] === thing) ?? [];

/**
 * Return what is written on a role that can be chosen by `offer`: its forecast, or else its effect.
 * @param {Shown} shown @param {Offer} offer
 */
function drawProspect({ game, table }, { forecast, effect }) {
  return forecast ? drawBriefForecast(game, forecast, table.deciding) : element("span", "effect", effect);
}

/**
 * Make `node` a button if the question in `shown` offers its thing or has a reason to refuse it.
 * Highlight it if it stands for the advised move.
 * @param {HTMLElement} node @param {Shown} shown
 */
function mark(node, shown) {
  const [{ asked, advised }, { thing = "" }] = [shown, node.dataset];
  const [offers, reasons] = [offersAt(asked, thing), asked?.why_not[thing]];
  node.classList.toggle("draggable", offersFrom(asked, thing).length > 0);
  if (!offers.length && !reasons) return;
  node.classList.add(offers.length ? "offered" : "refused");
  node.classList.toggle("warned", offers.some(({ warning, forecast }) => warning || forecast?.ending));
  node.classList.toggle("advised", offers.some(({ move }) => move === advised));
  node.role = "button";
  node.tabIndex = 0;
  node.ariaDescription = (reasons ?? offers.map(({ words, effect }) => `${words}: ${effect}`)).join(". ");
  node.removeAttribute("title");
  if (node.dataset.role && offers.length) node.append(drawProspect(shown, offers[0]));
}

/**
 * Return the checkbox for the mayor's extra colonist, which is toggled by the switch `move`.
 * @param {string} move
 */
function drawMayorSwitch(move) {
  const box = button("move", move, "tick", icon("tick"), _("As mayor, take the extra colonist"));
  return Object.assign(box, { role: "checkbox", ariaChecked: `${move.startsWith("off")}` });
}

/**
 * Return the player's own buildings to which barrels can go now, such as a wharf, or false if there
 * are none. They are drawn a second time beside the ships, since a phone cannot show both the ships
 * and the city.
 * @param {Shown} shown
 */
function drawOwnDestinations({ game, asked }) {
  const destinations = new Set(asked?.offers.map(({ things }) => things[1] ?? "").filter((thing) => thing.startsWith("own:")));
  const parts = [...destinations].map((thing) => asThing(thing, element("div", "destination", game.things[thing.slice("own:".length)])));
  return parts.length > 0 && withData(element("div", "", parts), { area: "own" });
}

/**
 * Return whether a person holds `seat` and is not connected.
 * @param {Seat} seat
 */
export const isAway = ({ name, bot, present, resigned }) => name !== null && !bot && !resigned && !present;

/**
 * Return the board of `seat`, with a badge if it is the reader's own, is open, or its player is
 * away or made the table.
 * @param {Shown} shown @param {Table} table @param {number} seat @param {boolean} isOwn
 */
function drawBoard({ game, table: now, before }, { seats }, seat, isOwn) {
  const board = drawPlayer(game, seat, now, before);
  const { name, maker } = seats[seat];
  const remark = isOwn ? _("you") : name === null ? _("open seat") : isAway(seats[seat]) && _("away");
  const badges = [remark, maker && !isOwn && _("maker")].flatMap((words) => (words ? element("span", "badge", words) : []));
  const governor = allIn([board], ".governor").map((badge) => Object.assign(badge, { title: badge.textContent }));
  board.querySelector("h2")?.after(...governor, ...badges);
  if (isOwn) board.querySelector(".score")?.prepend(element("span", "label", _("score")));
  return board;
}

/**
 * Return a button for each player, in turn order, that scrolls to their board, and then one each
 * for the buildings and the story.
 * @param {Shown} shown
 */
function drawOrder({ game, table }) {
  const chips = game.names.map((name, seat) => {
    const chip = button(
      "look",
      `.player[data-seat="${seat}"]`,
      [`chip series-${seat}`, table.deciding === seat && "deciding"],
      emblem(seat),
      element("bdi", "", name),
      table.governor === seat && labelled(element("span", "governor", icon("governor")), _("governor")),
      amount("doubloons", _("doubloons"), icon("doubloon"), table.players[seat].doubloons),
    );
    return Object.assign(chip, { ariaCurrent: `${table.deciding === seat}` });
  });
  /** @param {string} selector @param {string} picture @param {string} label */
  const shortcut = (selector, picture, label) =>
    Object.assign(button("look", selector, "chip shortcut", icon(picture)), { ariaLabel: label, title: label });
  return [...chips, shortcut("#for-sale", "city", _("Buildings left")), shortcut(".story", "story", _("What happened"))];
}

/**
 * Redraw the whole table for the player in the seat `own`, which is null for a watcher. The other
 * boards follow that player's in turn order.
 *
 * What the player holds, and any workers who wait to be placed, move from their board to the *hand*,
 * which is always in view.
 * @param {Shown} shown @param {Table} table @param {number | null} own @param {Placing} placing
 */
export function showBoard(shown, table, own, { placement, preview }) {
  const { game, table: now, before, asked } = shown;
  const planned = own !== null && preview && { [own]: { ...now.players[own], output: preview.makes } };
  const withPlan = { ...shown, table: { ...now, players: { ...now.players, ...planned } } };
  const others = seatsFrom(game, own ?? 0).map((seat) => drawBoard(withPlan, table, seat, seat === own));
  const mine = own === null ? [] : others.splice(0, 1);
  const [commons, market] = [drawCommons(game, now, before), drawMarket(game, now, before, shown.prices ?? {})];
  allIn(commons, "[data-area=trading-house]")[0].after(drawOwnDestinations(shown) || "");
  for (const node of allIn(others, "[data-thing]")) delete node.dataset.thing;
  for (const node of allIn([...commons, ...mine, ...others], ".building, .role, .countdown")) node.removeAttribute("title");
  for (const id of own === null ? [] : now.players[own].city) {
    allIn(market, `[data-building="${id}"] .name`)[0]?.append(labelled(element("span", "owned", icon("tick")), _("in your city")));
  }
  for (const node of allIn([...commons, ...mine, ...market], "[data-thing]")) mark(node, shown);
  if (asked?.switches.mayor) allIn(mine, ".san-juan")[0]?.append(drawMayorSwitch(asked.switches.mayor));
  for (const board of mine) placement?.drawOn(board);
  const hand = allIn(mine, ".stock, .placing .town");
  for (const part of hand) part.remove();
  byId("game").style.setProperty("--seats", `${game.names.length}`);
  for (const [id, parts] of Object.entries({ commons, mine, hand, others, market, order: drawOrder(shown) })) fill(byId(id), parts);
}
