// The turn bar: whose turn it is, the question and its answers, and the timer. Also the hint, and
// the round in the masthead.
//
// Undo and Hint always keep their places at one end of the bar, and Pass or Confirm has the other
// end. So no button ever appears where another has just been clicked.

/** @import { Game } from "../../table/types.js" */
/** @import { Table, You } from "../types.js" */
/** @import { Placing } from "./placing.js" */
/** @import { Hint, Question, Shown } from "./types.js" */
import { _ } from "../../common/messages.js";
import { byId, drawSomeBarrels, element, fill, withPlayers } from "../../table/pieces.js";
import { isAway } from "./board.js";
import { offerButton } from "./card.js";
import { button, capitalized } from "../controls.js";

const TITLE = "Puerto Rico";
// Roles and buildings have all their figures on the table, so they are chosen only there.
const ON_THE_TABLE = ["role", "market"];
const MAX_BUTTONS = 4; // more would leave a phone too little room for the table

/**
 * Return the buttons for the question `asked`: the `choices`, and the one that passes as `finish`.
 * If there are too many choices, a single button opens a list of them.
 * @param {Shown} shown @param {Question} asked
 */
function drawAnswers(shown, { offers }) {
  const listed = offers.filter(({ things }) => things.length && !ON_THE_TABLE.includes(things[0].split(":")[0]));
  const choices =
    listed.length > MAX_BUTTONS
      ? [element("p", "soft", _("Pick or drag what has a thick border.")), button("list", "", "", _("All choices ({count})", { count: listed.length }))]
      : listed.map((offer) => offerButton(shown, "choose", offer));
  return { choices, finish: offers.filter(({ things }) => !things.length).map((offer) => offerButton(shown, "choose", offer)) };
}

/**
 * Return the bar's content while workers are placed: what they would produce, and the two buttons.
 * @param {Shown} shown @param {Placing} placing
 */
function drawPlacing({ game, asked }, { preview, isConfirmed }) {
  const barrels = preview && drawSomeBarrels(game, preview.makes);
  const makes = element("p", "row makes", _("This makes:"), barrels && (barrels.length ? barrels : ` ${_("nothing")}`));
  makes.role = "status";
  const confirm = isConfirmed
    ? button("reopen", "", "", _("Change it"))
    : button("confirm", "", ["primary", preview?.why_not && "unready"], asked ? _("Confirm") : _("Confirm in advance"));
  return { choices: [makes, button("reset", "", "", _("Start again"))], finish: [confirm] };
}

/**
 * Return the button that gives the deciding seat to someone else, if its player is away and `you`
 * may do so.
 * @param {Shown} shown @param {Table} table @param {You} you
 */
function drawWayOn({ deciding }, { seats }, you) {
  const mayGive = deciding !== null && isAway(seats[deciding]) && you.may_assign.includes(deciding);
  return mayGive ? [button("give", deciding, "", _("Give the seat away…"))] : [];
}

/** @param {Game} game @param {Hint | "thinking"} hint */
function drawHint(game, hint) {
  if (hint === "thinking") return [element("p", "soft", _("The champion is thinking…"))];
  const [best, ...others] = hint.choices.map(({ words, estimate }, at) =>
    button("follow", at, ["choice", at === 0 && "advised"], element("span", "", element("b", "", capitalized(words)), element("small", "", estimate))),
  );
  const reasons = hint.reasons.flatMap(({ title, lines }) => [
    element("h3", "", title),
    element("ul", "", lines.map((line) => element("li", "", withPlayers(game, line)))),
  ]);
  return best ? [best, ...reasons, ...others] : [];
}

/**
 * Show `hint`, or hide the hint if it is null.
 * @param {Game} game @param {Hint | "thinking" | null} hint
 */
export function showHint(game, hint) {
  byId("hint").replaceChildren(...(hint ? drawHint(game, hint) : []));
  byId("hint-button").ariaExpanded = `${hint !== null}`;
}

/**
 * Return the bar's heading: the player's task, who has won, or who is to move.
 * @param {Shown} shown @param {Table} table
 */
function taskOf({ game, asked, deciding, result }, { seats }) {
  if (asked) return [_("Your turn: {task}", { task: asked.task })];
  if (result) return withPlayers(game, result.verdict);
  if (deciding === null) return [];
  const player = `\uE000${deciding}`;
  return withPlayers(game, isAway(seats[deciding]) ? _("{player} is to move, but is away.", { player }) : _("{player} is to move.", { player }));
}

/**
 * Return the line under the bar's heading. While workers are placed, it explains the building that
 * was touched last, or else how to place them.
 * @param {Shown} shown @param {Placing} placing
 */
function noteOn({ game, asked }, { placement, isConfirmed }) {
  if (!placement) return asked?.note ? `${capitalized(asked.note)}.` : "";
  if (isConfirmed) return _("This page will play your placement when your turn comes.");
  const building = game.buildings[placement.lastPlace];
  if (building) return `${capitalized(game.things[placement.lastPlace])}: ${building.effect}.`;
  return asked ? _("Tap a circle to lift or place, or drag.") : _("You can already place your colonists.");
}

/**
 * Show the round in the masthead, and from the moment that an ending is reached, why it is the last.
 * @param {Shown} shown
 */
function showRound({ table, result }) {
  const ending = result ? "" : table.ending;
  byId("round").textContent = _("Round {round}", { round: table.round });
  fill(byId("ending"), ending ? [element("span", "", ending)] : []);
}

/**
 * Update the bar, the round and the tab's title for `shown`.
 * @param {Shown} shown @param {Table} table @param {You} you @param {Placing} placing
 */
export function showTurn(shown, table, you, placing) {
  const { asked, result } = shown;
  const none = { choices: [], finish: [] };
  const { choices, finish } = placing.placement ? drawPlacing(shown, placing) : asked ? drawAnswers(shown, asked) : none;
  document.title = asked ? `▶ ${_("Your turn")} · ${TITLE}` : TITLE;
  showRound(shown);
  byId("turn").hidden = result !== null;
  byId("turn").classList.toggle("asked", asked !== null);
  byId("note").textContent = noteOn(shown, placing);
  Object.assign(byId("hint-button"), { hidden: !you.may_help, ariaDisabled: `${!asked}` });
  Object.assign(byId("undo-button"), { hidden: !you.may_help, ariaDisabled: `${!shown.can_undo}` });
  fill(byId("task"), [element("span", "", taskOf(shown, table))]);
  fill(byId("choices"), [...choices, ...drawWayOn(shown, table, you)]);
  fill(byId("finish"), finish);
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
