// The replay's main script, which steps through the game by buttons, keys, the slider and links.
// Step n is the table after n logged moves.

/** @import { Replay, Unit } from "./types.js" */
/** @import { Position } from "../table/types.js" */
import { readAddress, writeAddress } from "./address.js";
import { explainBuildings } from "../table/buildings.js";
import { _, useCatalog } from "../common/messages.js";
import { byId, targetOf, the } from "../table/pieces.js";
import { drawScores } from "../table/result.js";
import { bringIntoSight, bringToTop, fitStory, isNarrow } from "./scrolling.js";
import { drawAdvice, drawStory, headingOf } from "./story.js";
import { drawTable } from "../table/table.js";

/** @type {Replay} */
const { game, steps, result: finalResult, catalog: messages } = JSON.parse(byId("replay").textContent);
const last = steps.length - 1;
const [slider, story, advice] = [the("#slider", HTMLInputElement), byId("words"), byId("advice")];
const stepButtons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-unit]"));
const holders = { commons: byId("commons"), players: byId("players"), market: byId("market") };
useCatalog(messages);
byId("final").append(drawScores(game, finalResult));
const closeBuilding = explainBuildings(game, the("main", HTMLElement));

/**
 * Return `target` with the JSON merge patch (RFC 7386) `patch` applied. `target` is not changed.
 * @param {any} target @param {any} patch
 */
function patched(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value);
  }
  return result;
}

/** @type {Position[]} */
const positions = [];
for (const step of steps) positions.push(patched(positions.at(-1), step.patch));

// `move` is the step that is shown. What has changed after the earlier step `since` is marked.
let move = 0;
let since = 0;

/**
 * For each unit, a function that says whether the step `at` completes one.
 * @type {Record<Unit, (at: number) => boolean>}
 */
const closes = {
  move: () => true,
  phase: (at) => steps[at].closes_phase,
  round: (at) => steps[at].round !== steps[at + 1].round,
};

/**
 * Return the next step after `from`, going in `direction` (1 or -1), that completes a `unit`. The
 * first and last steps always count.
 * @param {number} from @param {Unit} unit @param {number} direction
 */
function stop(from, unit, direction) {
  let at = from + direction;
  while (at > 0 && at < last && !closes[unit](at)) at += direction;
  return Math.max(0, Math.min(last, at));
}

/**
 * Show the story of the current phase so far, or of everything after the step `since` if that goes
 * further back. Show any advice too.
 */
function tell() {
  const first = move === 0 ? 0 : Math.min(since, stop(move, "phase", -1)) + 1;
  const told = steps.slice(first, move + 1);
  const fresh = move === 0 ? 0 : since + 1 - first;
  const entries = drawStory(game, told, fresh);
  const list = byId("story");
  byId("heading").textContent = headingOf(told);
  byId("earlier").hidden = fresh === 0;
  list.replaceChildren(...entries);
  const advised = steps[move].advice;
  advice.hidden = !advised;
  advice.replaceChildren(...(advised ? drawAdvice(game, advised, !isNarrow()) : []));
  fitStory(story);
  list.scrollTop = move === last && since === move - 1 ? list.scrollHeight : entries[fresh].offsetTop;
  byId("announcer").textContent = [headingOf(told), entries.at(-1)?.innerText, advice.innerText].join("\n");
}

/** Redraw the whole page for the step `move`. */
function show() {
  closeBuilding();
  drawTable(holders, game, positions[move], positions[since]);
  if (move === last) the("#final", HTMLDetailsElement).open = true;
  tell();
  slider.valueAsNumber = move;
  byId("counter").textContent = slider.ariaValueText = _("move {move} of {last}", { move, last });
  for (const button of stepButtons) {
    button.ariaDisabled = `${move === (Number(button.dataset.direction) > 0 ? last : 0)}`;
  }
  for (const cursor of document.querySelectorAll(".cursor")) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${100 * steps[move].x}%`);
  }
  for (const card of document.querySelectorAll(".subject")) card.classList.remove("subject");
  subject()?.classList.add("subject");
}

/**
 * Return the card that the story is about, if there is one. That is the board of the player who is
 * advised or has just moved, or else a card that has changed.
 */
function subject() {
  const boards = [...holders.players.children];
  if (steps[move].advice) return boards[positions[move].deciding];
  if (move === last && isNarrow()) return byId("scores");
  if (since < move - 1 && !isNarrow()) return undefined;
  const mover = boards[positions[since].deciding];
  return [mover, ...boards, holders.commons].find((card) => card?.querySelector(".changed")) ?? mover;
}

const showSubject = () => bringIntoSight(story, byId("controls"), subject());

const showReview = () => bringToTop(story, byId("controls"), byId("chances"));

function showFromTheTop() {
  scrollTo(0, 0);
  showSubject();
}

/** Show the step that the page's address names. */
function followAddress() {
  const address = readAddress(last);
  ({ move, since } = address);
  show();
  if (address.isLinked) showFromTheTop();
}

/**
 * Show the step `to`, marking what has changed over the last `unit`, and update the address.
 * @param {number} to @param {Unit} unit
 */
function go(to, unit = "move") {
  move = to;
  since = stop(to, unit, -1);
  show();
  writeAddress(move, since);
}

/**
 * Show the step `to` as `go` does, and scroll to the card that its story is about.
 * @param {number} to @param {Unit} [unit]
 */
function goAndLook(to, unit) {
  go(to, unit);
  showSubject();
}

/** @param {Unit} unit @param {number} direction */
const stepBy = (unit, direction) => goAndLook(stop(move, unit, direction), unit);

/** Go to the next mistake of the player who is picked. After the last one comes the first. */
function goToNextMistake() {
  const whose = document.querySelector("select")?.value;
  const found = [...steps.keys()].filter((at) => {
    const seat = steps[at].advice?.seat;
    return seat !== undefined && (!whose || seat === Number(whose));
  });
  if (found.length) goAndLook(found.find((at) => at > move) ?? found[0]);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (targetOf(event, "select")) return;
  const unit = event.shiftKey ? "phase" : "move";
  const action = {
    ArrowLeft: () => stepBy(unit, -1),
    ArrowRight: () => stepBy(unit, 1),
    PageUp: () => stepBy("round", -1),
    PageDown: () => stepBy("round", 1),
    Home: () => goAndLook(0),
    End: () => goAndLook(last),
    m: goToNextMistake,
    M: goToNextMistake,
  }[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
}

/**
 * Go to the step that is nearest to the click `event` on `chart`.
 * @param {Element} chart @param {MouseEvent} event
 */
function onChartClick(chart, event) {
  if (targetOf(event, "a")) return;
  const box = chart.getBoundingClientRect();
  const distances = steps.map((step) => Math.abs(box.left + step.x * box.width - event.clientX));
  go(distances.indexOf(Math.min(...distances)));
}

/**
 * Handle a click on a link to the step that is already shown. The address does not change then, so
 * nothing else would scroll to it.
 * @param {Event} event
 */
function onLinkClick(event) {
  if (targetOf(event, "a")?.getAttribute("href") === location.hash) showFromTheTop();
}

/** Show or hide the earlier entries of the phase. */
function onEarlierClick() {
  byId("earlier").ariaPressed = `${story.classList.toggle("whole")}`;
  refit();
}

/** Adjust the layout after the story's height has changed. */
function refit() {
  fitStory(story);
  if (story.classList.contains("long")) showSubject();
}

for (const button of stepButtons) {
  const unit = /** @type {Unit} */ (button.dataset.unit);
  button.addEventListener("click", () => stepBy(unit, Number(button.dataset.direction)));
}
for (const chart of document.querySelectorAll("svg")) {
  if (chart.matches(".chart")) chart.addEventListener("click", (event) => onChartClick(chart, event));
}
document.getElementById("chances")?.addEventListener("click", onLinkClick);
document.getElementById("to-review")?.addEventListener("click", showReview);
document.getElementById("next-mistake")?.addEventListener("click", goToNextMistake);
byId("earlier").addEventListener("click", onEarlierClick);
advice.addEventListener("toggle", refit, true);
slider.addEventListener("input", () => goAndLook(slider.valueAsNumber));
addEventListener("keydown", onKey);
addEventListener("resize", () => fitStory(story));
addEventListener("popstate", followAddress);
followAddress();
