// The small things that the table is drawn from. Text only ever goes in as text nodes.
//
// `game` is the data of web/components.py: the players' names, and what is printed on the things.

const SVG = "http://www.w3.org/2000/svg";

/** An element. Classes and children may be nested in arrays, and those that are false are left out. */
export function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = [classes].flat().filter(Boolean).join(" ");
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** Names a picture for a tooltip and for a screen reader. */
export function labelled(node, label) {
  node.title = node.ariaLabel = label;
  node.role = "img";
  return node;
}

export function withData(node, data) {
  Object.assign(node.dataset, data);
  return node;
}

export const times = (count, make) => Array.from({ length: count }, (_none, index) => make(index));
export const differs = (now, before) => JSON.stringify(now) !== JSON.stringify(before);

export function icon(name, ...classes) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `#i-${name}`);
  svg.classList.add("icon", ...classes);
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

/** The style sheet shrinks a name whose longest word would not fit. */
export function printedName(name) {
  const node = element("span", "name", name);
  node.style.setProperty("--letters", Math.max(...name.split(" ").map((word) => word.length)));
  return node;
}

export const emblem = (seat) => icon(`seat-${seat}`, "emblem", `series-${seat}`);
export const seatTag = (game, seat) => element("b", "seat", emblem(seat), element("bdi", "", game.names[seat]));
export const barrel = (game, good) => labelled(element("span", ["barrel", good], icon(good)), game.things[good]);
export const circle = (worker) => element("span", ["circle", worker]);

/** A figure beside its picture, marked with the difference if the step changed it. */
export function amount(id, label, picture, now, before = now) {
  const change = Math.round(100 * (now - before)) / 100;
  const delta = change !== 0 && element("span", "delta", change > 0 ? `+${change}` : `−${-change}`);
  const classes = ["amount", now === 0 && "none", delta && "changed"];
  const node = element("span", classes, picture, element("span", "figure", now), delta);
  return withData(labelled(node, `${label}: ${now}`), { amount: id });
}

export function drawBarrels(game, now, before) {
  return game.goods.map((good) => amount(good, game.things[good], barrel(game, good), now[good], before[good]));
}

/** `worker` is "noble", "colonist" or "empty", and false for a tile that shows no circle. */
export function drawTile(game, kind, worker, changed) {
  const tile = element("div", ["tile", kind, changed && "changed"], icon(kind), worker && circle(worker));
  const name = game.things[kind];
  return withData(labelled(tile, worker ? `${name}: ${game.things[worker]}` : name), { place: kind });
}

/** Who stands on each of a place's circles: "noble", "colonist" or "empty". */
export function workersOn(player, place, circles) {
  const nobles = player.nobles[place] ?? 0;
  const workers = nobles + (player.colonists[place] ?? 0);
  return times(circles, (at) => (at < nobles ? "noble" : at < workers ? "colonist" : "empty"));
}
