// Drawing what a role would bring each seat: in brief on the role itself, and in full on its card.

/** @import { Child, Counts, Game } from "../../table/types.js" */
/** @import { Fate, Forecast, SeatForecast } from "./types.js" */
import { _, pgettext } from "../../common/messages.js";
import { amount, barrel, circle, drawSomeBarrels, element, emblem, icon, seatTag, times } from "../../table/pieces.js";

/** @returns {Record<Fate, string>} */
const fateWords = () => ({
  made: pgettext("forecast", "makes"),
  missed: pgettext("forecast", "supply lacks"),
  sold: pgettext("forecast", "sells"),
  shipped: pgettext("forecast", "ships"),
  lost: pgettext("forecast", "loses"),
});

/**
 * Return the seats of `game` in turn order, beginning with `first`.
 * @param {Game} game @param {number} first
 */
export const seatsFrom = ({ names }, first) => times(names.length, (at) => (first + at) % names.length);

/**
 * Return the chips, doubloons and workers that a seat would gain.
 * @param {SeatForecast} gains @returns {Child[]}
 */
const drawGains = ({ vp, doubloons, colonists, nobles }) => [
  vp !== 0 && amount("vp", _("VP chips"), icon("vp"), vp),
  doubloons !== 0 && amount("doubloons", _("doubloons"), icon("doubloon"), doubloons),
  colonists !== 0 && amount("colonists", _("colonists"), circle("colonist"), colonists),
  nobles !== 0 && amount("nobles", _("nobles"), circle("noble"), nobles),
];

/**
 * Return the number of all the `barrels` that meet this `fate`, or false if there are none.
 * @param {Fate} fate @param {Counts | undefined} barrels @returns {Child}
 */
function drawTotal(fate, barrels) {
  if (!barrels) return false;
  const total = Object.values(barrels).reduce((sum, count) => sum + count, 0);
  return amount(fate, fateWords()[fate], icon("craftsman"), fate === "lost" ? -total : total);
}

/**
 * Return `parts`, or a dash if there is nothing in them.
 * @param {Child[]} parts
 */
const orDash = (parts) => (parts.some(Boolean) ? parts : element("span", "soft", "–"));

/**
 * Return one short line for each seat in `forecast`, beginning with the seat `own`.
 * @param {Game} game @param {Forecast} forecast @param {number} own
 */
export function drawBriefForecast(game, { seats }, own) {
  const lines = seatsFrom(game, own).map((seat) => {
    const { made, sold = {}, lost } = seats[seat].barrels;
    const sale = Object.keys(sold).map((good) => barrel(game, good));
    const parts = [drawTotal("made", made), ...sale, ...drawGains(seats[seat]), drawTotal("lost", lost)];
    return element("li", "", emblem(seat), orDash(parts));
  });
  return Object.assign(element("ul", "forecast", lines), { ariaHidden: "true" });
}

/**
 * Return all of `forecast`, as a table that begins with the seat `own` and the notes under it.
 * @param {Game} game @param {Forecast} forecast @param {number} own
 */
export function drawForecast(game, { seats, ending }, own) {
  const rows = seatsFrom(game, own).map((seat) => {
    const fates = Object.entries(fateWords()).map(([fate, words]) => {
      const barrels = seats[seat].barrels[/** @type {Fate} */ (fate)];
      return barrels && element("span", ["row", fate], element("small", "", words), drawSomeBarrels(game, barrels));
    });
    const gains = drawGains(seats[seat]);
    const gets = gains.some(Boolean) && element("span", "row", element("small", "", pgettext("forecast", "gets")), gains);
    return element("tr", "", element("th", "", seatTag(game, seat)), element("td", "", element("div", "row", orDash([...fates, gets]))));
  });
  const caption = element("caption", "soft", _("If everyone makes the obvious choices:"));
  return [element("table", "full-forecast", caption, rows), ending && element("p", "why-not", ending)];
}
