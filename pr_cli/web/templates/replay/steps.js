// The replay: moving through the game. Step n is the table after n logged moves.

/** @import { Replay, Unit } from "./types.js" */
/** @import { Position } from "../table/types.js" */
import { readAddress, writeAddress } from "./address.js";
import { explainBuildings } from "../table/buildings.js";
import { _, useCatalog } from "../common/messages.js";
import { byId, targetOf, the } from "../table/pieces.js";
import { bringIntoSight, bringToTop, fitStory, isNarrow } from "./scrolling.js";
import { drawAdvice, drawStory, headingOf } from "./story.js";
import { drawTable } from "../table/table.js";

/** @type {Replay} */
const { game, steps, catalog: messages } = JSON.parse(byId("replay").textContent);
const last = steps.length - 1;
const [slider, story, advice] = [the("#slider", HTMLInputElement), byId("words"), byId("advice")];
const stepButtons = byId("controls").querySelectorAll("button");
const holders = { commons: byId("commons"), players: byId("players"), market: byId("market") };
useCatalog(messages);
const closeBuilding = explainBuildings(game, the("main", HTMLElement));

/**
 * Applies a JSON merge patch (RFC 7386), and leaves the target as it was.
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

// What is shown, and the earlier step that the marks compare it with.
let move = 0;
let since = 0;

/** @type {Record<Unit, (at: number) => boolean>} */
const closes = {
  move: () => true,
  phase: (at) => steps[at].closes_phase,
  round: (at) => steps[at].round !== steps[at + 1].round,
};

/**
 * The nearest step in that direction at which a move, a phase or a round is complete.
 * @param {number} from @param {Unit} unit @param {number} direction
 */
function stop(from, unit, direction) {
  let at = from + direction;
  while (at > 0 && at < last && !closes[unit](at)) at += direction;
  return Math.max(0, Math.min(last, at));
}

/** Tells the phase so far, or all that has happened since the step that is compared with. */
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

/** The card that the words are about: that of whoever is advised or has moved, or one that changed. */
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

function followAddress() {
  const address = readAddress(last);
  ({ move, since } = address);
  show();
  if (address.isLinked) showFromTheTop();
}

/** @param {number} to @param {Unit} unit */
function go(to, unit = "move") {
  move = to;
  since = stop(to, unit, -1);
  show();
  writeAddress(move, since);
}

/** @param {number} to @param {Unit} [unit] */
function goAndLook(to, unit) {
  go(to, unit);
  showSubject();
}

/** @param {Unit} unit @param {number} direction */
const stepBy = (unit, direction) => goAndLook(stop(move, unit, direction), unit);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const unit = event.shiftKey ? "phase" : "move";
  const action = {
    ArrowLeft: () => stepBy(unit, -1),
    ArrowRight: () => stepBy(unit, 1),
    PageUp: () => stepBy("round", -1),
    PageDown: () => stepBy("round", 1),
    Home: () => goAndLook(0),
    End: () => goAndLook(last),
  }[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
}

/** @param {Element} chart @param {MouseEvent} event */
function onChartClick(chart, event) {
  if (targetOf(event, "a")) return;
  const box = chart.getBoundingClientRect();
  const distances = steps.map((step) => Math.abs(box.left + step.x * box.width - event.clientX));
  go(distances.indexOf(Math.min(...distances)));
}

/**
 * A link to the step that is shown changes no address.
 * @param {Event} event
 */
function onLinkClick(event) {
  if (targetOf(event, "a")?.getAttribute("href") === location.hash) showFromTheTop();
}

function onEarlierClick() {
  byId("earlier").ariaPressed = `${story.classList.toggle("whole")}`;
  refit();
}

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
byId("earlier").addEventListener("click", onEarlierClick);
advice.addEventListener("toggle", refit, true);
slider.addEventListener("input", () => goAndLook(slider.valueAsNumber));
addEventListener("keydown", onKey);
addEventListener("resize", () => fitStory(story));
addEventListener("popstate", followAddress);
followAddress();
