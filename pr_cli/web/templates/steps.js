// The replay: moving through the game. Step n is the table after n logged moves.

import { readAddress, writeAddress } from "./address.js";
import { explainBuildings } from "./buildings.js";
import { _, useCatalog } from "./messages.js";
import { bringIntoSight, fitStory, isNarrow } from "./sight.js";
import { drawAdvice, drawStory, headingOf } from "./story.js";
import { drawTable } from "./table.js";

const byId = (id) => document.getElementById(id);
const { game, steps, catalog: messages } = JSON.parse(byId("replay").textContent);
const last = steps.length - 1;
const [slider, story, advice] = [byId("slider"), byId("words"), byId("advice")];
const holders = { commons: byId("commons"), players: byId("players"), market: byId("market") };
useCatalog(messages);
const closeBuilding = explainBuildings(game, document.querySelector("main"));

/** Applies a JSON merge patch (RFC 7386), and leaves the target as it was. */
function patched(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value);
  }
  return result;
}

const positions = [];
for (const step of steps) positions.push(patched(positions.at(-1), step.patch));

// What is shown, and the earlier step that the marks compare it with.
let move = 0;
let since = 0;

const closes = {
  move: () => true,
  phase: (at) => steps[at].closes_phase,
  round: (at) => steps[at].round !== steps[at + 1].round,
};

/** The nearest step in that direction at which a move, a phase or a round is complete. */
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
  advice.hidden = !steps[move].advice;
  advice.replaceChildren(...(advice.hidden ? [] : drawAdvice(game, steps[move].advice, !isNarrow())));
  fitStory(story);
  list.scrollTop = move === last && since === move - 1 ? list.scrollHeight : entries[fresh].offsetTop;
  byId("announcer").textContent = [headingOf(told), entries.at(-1).innerText, advice.innerText].join("\n");
}

function show() {
  closeBuilding();
  drawTable(holders, game, positions[move], positions[since]);
  if (move === last) byId("final").open = true;
  tell();
  slider.value = move;
  byId("counter").textContent = slider.ariaValueText = _("move {move} of {last}", { move, last });
  for (const button of document.querySelectorAll("button[data-unit]")) {
    button.ariaDisabled = move === (button.dataset.direction > 0 ? last : 0);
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

function go(to, unit = "move") {
  move = to;
  since = stop(to, unit, -1);
  show();
  writeAddress(move, since);
}

function goAndLook(to, unit) {
  go(to, unit);
  showSubject();
}

const stepBy = (unit, direction) => goAndLook(stop(move, unit, direction), unit);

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

function onChartClick(event) {
  if (event.target.closest("a")) return;
  const chart = event.currentTarget.getBoundingClientRect();
  const distances = steps.map((step) => Math.abs(chart.left + step.x * chart.width - event.clientX));
  go(distances.indexOf(Math.min(...distances)));
}

/** A link to the step that is shown changes no address. */
function onLinkClick({ target }) {
  if (target.closest("a")?.getAttribute("href") === location.hash) showFromTheTop();
}

function onEarlierClick({ currentTarget: button }) {
  button.ariaPressed = story.classList.toggle("whole");
  refit();
}

function refit() {
  fitStory(story);
  if (story.classList.contains("long")) showSubject();
}

for (const button of document.querySelectorAll("button[data-unit]")) {
  button.addEventListener("click", () => stepBy(button.dataset.unit, Number(button.dataset.direction)));
}
for (const chart of document.querySelectorAll(".chart")) chart.addEventListener("click", onChartClick);
byId("chances")?.addEventListener("click", onLinkClick);
byId("earlier").addEventListener("click", onEarlierClick);
advice.addEventListener("toggle", refit, true);
slider.addEventListener("input", () => goAndLook(slider.valueAsNumber));
addEventListener("keydown", onKey);
addEventListener("resize", () => fitStory(story));
addEventListener("popstate", followAddress);
followAddress();
