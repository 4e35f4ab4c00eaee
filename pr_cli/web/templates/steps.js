// Moving through the game. Step n is the table after n logged moves.

const game = JSON.parse(document.getElementById("game").textContent);
const { steps } = game;
const last = steps.length - 1;
const slider = document.getElementById("slider");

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

/** The engine's sentences call the seats P1 to P5, and each gets its emblem. */
function drawSentence(text) {
  const parts = text.split(/\bP(\d)\b/);
  return element("p", "", parts.map((part, at) => (at % 2 ? seatTag(part - 1) : part)));
}

/** A bot's note belongs to its move, and so comes before what followed from that. */
function drawEntry({ sentences, remarks }, isFresh) {
  const [move, ...sequel] = sentences.map(drawSentence);
  const said = (...kinds) =>
    remarks.filter(([kind]) => kinds.includes(kind)).map(([kind, text]) => element("p", kind, text));
  return element("li", isFresh && "fresh", move, said("note", "mistake"), sequel, said("fault", "result"));
}

/** Tells the phase so far, or all that has happened since the step that is compared with. */
function tell() {
  const first = move === 0 ? 0 : Math.min(since, stop(move, "phase", -1)) + 1;
  const entries = steps
    .slice(first, move + 1)
    .map((step, at) => drawEntry(step, first + at > since || move === 0));
  const heading = `Round ${steps[move].round} · ${steps[move].phase}`;
  document.getElementById("heading").textContent = heading;
  const story = document.getElementById("story");
  story.replaceChildren(...entries);
  story.scrollTop = move === last ? story.scrollHeight : story.querySelector(".fresh").offsetTop;
  document.getElementById("announcer").textContent = `${heading}. ${entries.at(-1).innerText}`;
}

function show() {
  drawTable(positions[move], positions[since]);
  tell();
  slider.value = move;
  document.getElementById("counter").textContent = slider.ariaValueText = `move ${move} of ${last}`;
  for (const button of document.querySelectorAll("button[data-unit]")) {
    button.ariaDisabled = move === (button.dataset.direction > 0 ? last : 0);
  }
  for (const cursor of document.querySelectorAll(".cursor")) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${100 * steps[move].x}%`);
  }
}

let addressTimer;

/** Browsers limit how often a page may change its address, so it waits for a held key to rest. */
function writeAddress() {
  const address = since < move - 1 ? `#move=${move}&since=${since}` : `#move=${move}`;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address), 120);
}

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const read = (name, most, otherwise) => {
    const number = Number.parseInt(fields.get(name), 10);
    return Math.max(0, Math.min(most, Number.isNaN(number) ? otherwise : number));
  };
  clearTimeout(addressTimer);
  move = read("move", last, 0);
  since = read("since", move - 1, move - 1);
  show();
}

function go(to, unit = "move") {
  move = to;
  since = stop(to, unit, -1);
  show();
  writeAddress();
}

const stepBy = (unit, direction) => go(stop(move, unit, direction), unit);

function onKey(event) {
  const unit = event.shiftKey ? "phase" : "move";
  const action = {
    ArrowLeft: () => stepBy(unit, -1),
    ArrowRight: () => stepBy(unit, 1),
    PageUp: () => stepBy("round", -1),
    PageDown: () => stepBy("round", 1),
    Home: () => go(0),
    End: () => go(last),
  }[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
}

function onChartClick(event) {
  const chart = event.currentTarget.getBoundingClientRect();
  const distances = steps.map((step) => Math.abs(chart.left + step.x * chart.width - event.clientX));
  go(distances.indexOf(Math.min(...distances)));
}

for (const button of document.querySelectorAll("button[data-unit]")) {
  button.addEventListener("click", () => stepBy(button.dataset.unit, Number(button.dataset.direction)));
}
for (const chart of document.querySelectorAll(".chart")) chart.addEventListener("click", onChartClick);
document.getElementById("mistakes")?.addEventListener("click", () => scrollTo(0, 0));
slider.addEventListener("input", () => go(slider.valueAsNumber));
addEventListener("keydown", onKey);
addEventListener("hashchange", readAddress);
readAddress();
