// The table as one seat sees it. This takes the drawing from table/, and marks on it the things
// that the player can choose.

/** @import { Placement } from "./placement.js" */
/** @import { Question, Shown, Table } from "../types.js" */
import { drawMarket } from "../../table/buildings.js";
import { drawCommons } from "../../table/commons.js";
import { _ } from "../../common/messages.js";
import { amount, asThing, byId, element, emblem, fill, icon, labelled, times } from "../../table/pieces.js";
import { drawPlayer } from "../../table/player.js";
import { button } from "../controls.js";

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
 * Make `node` a button if the question `asked` offers its thing or has a reason to refuse it.
 * Highlight it if it stands for the move `advised`.
 * @param {HTMLElement} node @param {Question} asked @param {string | undefined} advised
 */
function mark(node, asked, advised) {
  const { thing = "" } = node.dataset;
  const [offers, reasons] = [offersAt(asked, thing), asked.why_not[thing]];
  if (!offers.length && !reasons) return;
  node.classList.add(offers.length ? "offered" : "refused");
  node.classList.toggle("advised", offers.some(({ move, things }) => move === advised && things[0] === thing));
  node.role = "button";
  node.tabIndex = 0;
  node.ariaDescription = (reasons ?? offers.map(({ words, effect }) => `${words}: ${effect}`)).join(". ");
  node.removeAttribute("title");
  if (node.dataset.role && offers.length) node.append(element("span", "effect", offers[0].effect));
}

/**
 * Return the checkbox that switches `id` on or off. It takes the focus only while a question is
 * `asked`.
 * @param {string} id @param {string} label @param {boolean} isOn @param {Question | null} asked
 */
function drawTick(id, label, isOn, asked) {
  const tick = asThing(`switch:${id}`, element("span", "tick", icon("tick")));
  Object.assign(tick, { role: "checkbox", ariaChecked: `${isOn}`, ariaLabel: label, title: label });
  if (asked) tick.tabIndex = 0;
  return tick;
}

/**
 * Add an on/off checkbox to each building on the player's own `board`, and one for the mayor's
 * extra colonist if the question has that switch.
 * @param {HTMLElement} board @param {Shown} shown
 */
function addTicks(board, { game, asked }) {
  for (const building of allIn([board], ".building")) {
    const { building: id = "" } = building.dataset;
    const lot = element("div", ["lot", building.matches(".large") && "large"]);
    building.replaceWith(lot);
    lot.append(building, drawTick(id, _("{building} is switched on", { building: game.things[id] }), !building.matches(".off"), asked));
  }
  if (asked?.switches.mayor) {
    const label = _("As mayor, take the extra colonist");
    const tick = drawTick("mayor", label, asked.switches.mayor.startsWith("off"), asked);
    board.querySelector(".town")?.after(element("span", "row soft mayor-switch", tick, label));
  }
}

/**
 * Return the board of `seat`, with a badge if it is the reader's own, is open, or its player is
 * away.
 * @param {Shown} shown @param {Table} table @param {number} seat @param {boolean} isOwn
 */
function drawBoard({ game, table: now, before }, { seats }, seat, isOwn) {
  const board = drawPlayer(game, seat, now, before);
  const { name, bot, present } = seats[seat];
  const remark = isOwn ? _("you") : name === null ? _("open seat") : !bot && !present && _("away");
  if (remark) board.querySelector("h2")?.after(element("span", "badge", remark));
  const governor = board.querySelector(".governor");
  if (governor) board.querySelector("h2")?.after(governor);
  return board;
}

/**
 * Return a button for each player, in turn order, that scrolls to their board.
 * @param {Shown} shown
 */
function drawOrder({ game, table }) {
  return game.names.map((name, seat) => {
    const chip = button(
      "look",
      seat,
      [`chip series-${seat}`, table.deciding === seat && "deciding"],
      emblem(seat),
      element("bdi", "", name),
      table.governor === seat && labelled(element("span", "governor", icon("governor")), _("governor")),
      amount("doubloons", _("doubloons"), icon("doubloon"), table.players[seat].doubloons),
    );
    chip.ariaCurrent = `${table.deciding === seat}`;
    return chip;
  });
}

/**
 * Redraw the whole table for the player in the seat `own`, which is null for a watcher. The other
 * boards follow that player's in turn order. `placement` is given while they are placing workers.
 * @param {Shown} shown @param {Table} table @param {number | null} own
 * @param {Placement | null} placement @param {string} [advised] the move that a hint likes best
 */
export function showBoard(shown, table, own, placement, advised) {
  const { game, table: now, before, asked } = shown;
  const seats = times(game.names.length, (at) => ((own ?? 0) + at) % game.names.length);
  const others = seats.map((seat) => drawBoard(shown, table, seat, seat === own));
  const mine = own === null ? [] : others.splice(0, 1);
  const [commons, market] = [drawCommons(game, now, before), drawMarket(game, now, before, shown.prices ?? {})];
  for (const node of allIn(others, "[data-thing]")) delete node.dataset.thing;
  for (const node of allIn([...commons, ...mine, ...others], ".building, .role")) node.removeAttribute("title");
  for (const id of own === null ? [] : now.players[own].city) {
    allIn(market, `[data-building="${id}"] .name`)[0]?.append(labelled(element("span", "owned", icon("tick")), _("in your city")));
  }
  if (asked) for (const node of allIn([...commons, ...mine, ...market], "[data-thing]")) mark(node, asked, advised);
  for (const board of mine) {
    if (placement) placement.drawOn(board);
    else if (!shown.result) addTicks(board, shown);
  }
  for (const [id, parts] of Object.entries({ commons, mine, others, market, order: drawOrder(shown) })) fill(byId(id), parts);
}
