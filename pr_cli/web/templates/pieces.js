// The small things that the table is drawn from. Text only ever goes in as text nodes.

const SVG = "http://www.w3.org/2000/svg";

/** An element. Classes and children may be nested in arrays, and those that are false are left out. */
function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = [classes].flat().filter(Boolean).join(" ");
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** Names a picture for a tooltip and for a screen reader. */
function labelled(node, label) {
  node.title = node.ariaLabel = label;
  node.role = "img";
  return node;
}

function withData(node, data) {
  Object.assign(node.dataset, data);
  return node;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const spoken = (id) => id.replaceAll("-", " ");
const differs = (now, before) => JSON.stringify(now) !== JSON.stringify(before);

function icon(name, ...classes) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `#i-${name}`);
  svg.classList.add("icon", ...classes);
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

const emblem = (seat) => icon(`seat-${seat}`, "emblem", `series-${seat}`);
const seatTag = (seat) => element("b", "seat", emblem(seat), ` P${seat + 1}`);
const barrel = (good) => labelled(element("span", ["barrel", good], icon(good)), good);
const circle = (worker) => element("span", ["circle", worker]);

/** A figure beside its picture, marked with the difference if the step changed it. */
function amount(name, picture, now, before = now) {
  const change = now - before;
  const delta = change !== 0 && element("span", "delta", change > 0 ? `+${change}` : `−${-change}`);
  const classes = ["amount", now === 0 && "none", delta && "changed"];
  const node = element("span", classes, picture, element("span", "figure", now), delta);
  return withData(labelled(node, `${spoken(name)}: ${now}`), { amount: name });
}

/** Who stands on each of a place's circles: "noble", "colonist" or "empty". */
function workersOn(player, place, circles) {
  const nobles = player.nobles[place] ?? 0;
  const workers = nobles + (player.colonists[place] ?? 0);
  return times(circles, (at) => (at < nobles ? "noble" : at < workers ? "colonist" : "empty"));
}
