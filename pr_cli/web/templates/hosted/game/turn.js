// The turn bar at the bottom of the game screen: whose turn it is, the question and its answers, a
// hint, and the timer.

/** @import { Game } from "../../table/types.js" */
/** @import { Hint, Offer, Preview, Question, Shown, You } from "../types.js" */
import { _ } from "../../common/messages.js";
import { amount, barrel, byId, circle, drawTile, element, fill, withPlayers } from "../../table/pieces.js";
import { offerButton } from "./card.js";
import { button, capitalized } from "../controls.js";

const TITLE = "Puerto Rico";
// Roles and buildings are too many for a row of buttons, so they are chosen only on the table.
const ON_THE_TABLE = ["role", "market"];

/**
 * Return a picture of the tile, barrel or worker that `offer` is about, or false if there is none.
 * @param {Game} game @param {Offer} offer
 */
function pictureOf(game, { move, things }) {
  const [kind, id] = (things[0] ?? "").split(":");
  if (move.startsWith("forest")) return drawTile(game, "forest");
  if (kind === "own-goods" || kind === "supply") return barrel(game, id);
  if (kind === "arriving") return circle(id === "noble" ? "noble" : "colonist");
  return game.tiles.some((tile) => tile.id === id) && drawTile(game, id);
}

/**
 * Return a button for each legal move, except those that are chosen only on the table.
 * @param {Game} game @param {Question} asked
 */
function drawOffers(game, { offers }) {
  const listed = offers.filter(({ things }) => !ON_THE_TABLE.includes(things[0]?.split(":")[0]));
  return listed.map((offer) => {
    const picture = pictureOf(game, offer);
    if (picture) picture.ariaHidden = "true";
    return offerButton(offer, picture);
  });
}

/**
 * Return the bar's content while workers are placed: what they would produce, and the two buttons.
 * @param {Game} game @param {Preview | null} preview
 */
function drawPlacing(game, preview) {
  const made = game.goods.filter((good) => preview?.makes[good]);
  const barrels = made.map((good) => amount(good, game.things[good], barrel(game, good), preview?.makes[good] ?? 0));
  const makes = element("p", "row makes", _("This makes:"), preview && (made.length ? barrels : ` ${_("nothing")}`));
  makes.role = "status";
  const confirm = button("confirm", "", ["primary", preview?.why_not && "unready"], _("Confirm"));
  return [makes, button("reset", "", "", _("Start again")), confirm];
}

/** @param {Game} game @param {Hint | "thinking"} hint */
function drawHint(game, hint) {
  if (hint === "thinking") return [element("p", "soft", _("The champion is thinking…"))];
  const choices = hint.choices.map(({ words, estimate }, at) =>
    button("follow", at, ["choice", at === 0 && "advised"], element("span", "", element("b", "", capitalized(words)), element("small", "", estimate))),
  );
  const reasons = hint.reasons.map(({ title, lines }) => [
    element("h3", "", title),
    element("ul", "", lines.map((line) => element("li", "", withPlayers(game, line)))),
  ]);
  const why = element("details", "", element("summary", "", _("Why: what the champion expects")), reasons);
  return [element("div", "row", choices), ...(reasons.length ? [why] : [])];
}

/**
 * Show `hint` in the bar, or hide the hint if it is null.
 * @param {Game} game @param {Hint | "thinking" | null} hint
 */
export function showHint(game, hint) {
  byId("hint").replaceChildren(...(hint ? drawHint(game, hint) : []));
  byId("hint-button").ariaExpanded = `${hint !== null}`;
}

/**
 * Return the bar's heading: the player's task, who has won, or who is to move.
 * @param {Shown} shown
 */
function taskOf({ game, asked, deciding, result }) {
  if (asked) return [_("Your turn: {task}", { task: asked.task })];
  if (result) return withPlayers(game, result.verdict);
  return deciding === null ? [] : withPlayers(game, _("{player} is to move.", { player: `\uE000${deciding}` }));
}

/**
 * Return the line under the bar's heading. While workers are placed, it explains `lastPlace` if
 * that is a building, and else how to place them.
 * @param {Shown} shown @param {string} lastPlace
 */
function noteOn({ game, asked }, lastPlace) {
  if (!asked?.placing) return asked?.note && `${capitalized(asked.note)}.`;
  const building = game.buildings[lastPlace];
  return building ? `${capitalized(game.things[lastPlace])}: ${building.effect}.` : _("Tap a circle to lift or place, or drag.");
}

/**
 * Update the bar, the round and the tab's title for `shown`. `lastPlace` and `preview` are used
 * only while workers are placed.
 * @param {Shown} shown @param {You} you @param {string | undefined} lastPlace @param {Preview | null} preview
 */
export function showTurn(shown, you, lastPlace, preview) {
  const { game, asked, result, table } = shown;
  document.title = asked ? `▶ ${_("Your turn")} · ${TITLE}` : TITLE;
  byId("turn").hidden = result !== null;
  byId("turn").classList.toggle("asked", asked !== null);
  byId("round").textContent = _("Round {round}", { round: table.round });
  byId("note").textContent = [noteOn(shown, lastPlace ?? ""), table.ending].filter(Boolean).join(" ");
  byId("hint-button").hidden = !you.may_help || !asked;
  byId("undo-button").hidden = !you.may_help;
  fill(byId("task"), [element("span", "", taskOf(shown))]);
  fill(byId("choices"), !asked ? [] : asked.placing ? drawPlacing(game, preview) : drawOffers(game, asked));
}

let ticking = 0;

/**
 * Count down from `seconds` in the bar, or hide the timer if that is null.
 * @param {number | null} seconds left in the turn, as the server counts them
 */
export function startClock(seconds) {
  const [clock, end] = [byId("clock"), Date.now() + 1000 * (seconds ?? 0)];
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    clock.classList.toggle("alarm", left <= 10);
  };
  clearInterval(ticking);
  clock.hidden = seconds === null;
  if (seconds === null) return;
  tick();
  ticking = setInterval(tick, 500);
}
