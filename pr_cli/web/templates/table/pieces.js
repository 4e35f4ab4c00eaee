// The small things that the table is drawn from. Text only ever goes in as text nodes.

/** @import { Child, Classes, Counts, Game, Player, Worker } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @param {unknown[]} nested @returns {any[]} */
const flattened = (nested) => nested.flat(Infinity);

/**
 * The page's element that fits the selector, which has to be of that class.
 * @template {Element} T @param {string} selector @param {new () => T} kind
 */
export function the(selector, kind) {
  const node = document.querySelector(selector);
  if (node instanceof kind) return node;
  throw new TypeError(`${selector} is no ${kind.name}`);
}

/** @param {string} id */
export const byId = (id) => the(`#${id}`, HTMLElement);

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const targetOf = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * An element. Classes and children may be nested in arrays, and those that are false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Classes} classes
 * @param {...Child} children
 */
export function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = flattened([classes]).filter(Boolean).join(" ");
  node.append(...flattened(children).filter((child) => child || child === 0));
  return node;
}

/** @param {Node} old @param {Node} wanted */
function update(old, wanted) {
  if (old.isEqualNode(wanted)) return;
  if (!(old instanceof Element && wanted instanceof Element) || old.tagName !== wanted.tagName) {
    old.parentNode?.replaceChild(wanted, old);
    return;
  }
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  fill(old, [...wanted.childNodes]);
}

/**
 * Makes the holder's content like the parts, and changes no more than that takes. So little is laid
 * out again, and the focus and a click that has begun stay where they are. Parts take no listeners.
 * @param {Element} holder @param {Node[]} parts
 */
export function fill(holder, parts) {
  const old = [...holder.childNodes];
  parts.forEach((part, at) => (old[at] ? update(old[at], part) : holder.append(part)));
  for (const node of old.slice(parts.length)) node.remove();
}

/**
 * Names a picture for a tooltip and for a screen reader.
 * @param {HTMLElement} node @param {string} label
 */
export function labelled(node, label) {
  node.title = node.ariaLabel = label;
  node.role = "img";
  return node;
}

/** @template {HTMLElement} T @param {T} node @param {Record<string, string | number | undefined>} data */
export function withData(node, data) {
  Object.assign(node.dataset, data);
  return node;
}

/**
 * Names what a click on it would be about, as web/table/question.py does.
 * @template {HTMLElement} T @param {string} thing @param {T} node
 */
export const asThing = (thing, node) => withData(node, { thing });

/** @template T @param {number} count @param {(index: number) => T} make */
export const times = (count, make) => Array.from({ length: count }, (_none, index) => make(index));
/** @param {unknown} now @param {unknown} before */
export const differs = (now, before) => JSON.stringify(now) !== JSON.stringify(before);

/** @param {string} name @param {...string} classes */
export function icon(name, ...classes) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `#i-${name}`);
  svg.classList.add("icon", ...classes);
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

/**
 * The style sheet shrinks a name whose longest word would not fit.
 * @param {string} name
 */
export function printedName(name) {
  const node = element("span", "name", name);
  node.style.setProperty("--letters", `${Math.max(...name.split(" ").map((word) => word.length))}`);
  return node;
}

/** @param {number} seat */
export const emblem = (seat) => icon(`seat-${seat}`, "emblem", `series-${seat}`);
/** @param {Game} game @param {number} seat */
export const seatTag = (game, seat) => element("b", "seat", emblem(seat), element("bdi", "", game.names[seat]));
/** @param {Game} game @param {string} good */
export const barrel = (game, good) => labelled(element("span", ["barrel", good], icon(good)), game.things[good]);
/** @param {Worker} worker */
export const circle = (worker) => element("span", ["circle", worker]);

/**
 * A figure beside its picture, marked with the difference if the step changed it.
 * @param {string} id @param {string} label @param {Child} picture @param {number} now @param {number} before
 */
export function amount(id, label, picture, now, before = now) {
  const change = Math.round(100 * (now - before)) / 100;
  const delta = change !== 0 && element("span", "delta", change > 0 ? `+${change}` : `−${-change}`);
  const classes = ["amount", now === 0 && "none", delta && "changed"];
  const node = element("span", classes, picture, element("span", "figure", now), delta);
  return withData(labelled(node, `${label}: ${now}`), { amount: id });
}

/** @param {Game} game @param {"supply" | "own-goods"} holder @param {Counts} now @param {Counts} before */
export function drawBarrels(game, holder, now, before) {
  return game.goods.map((good) =>
    asThing(`${holder}:${good}`, amount(good, game.things[good], barrel(game, good), now[good], before[good])),
  );
}

/**
 * `worker` is false for a tile that shows no circle.
 * @param {Game} game @param {string} kind @param {Worker | false} [worker] @param {boolean} [changed]
 */
export function drawTile(game, kind, worker, changed) {
  const tile = element("div", ["tile", kind, changed && "changed"], icon(kind), worker && circle(worker));
  const name = game.things[kind];
  return withData(labelled(tile, worker ? `${name}: ${game.things[worker]}` : name), { place: kind });
}

/**
 * Who stands on each of a place's circles.
 * @param {Pick<Player, "colonists" | "nobles">} player @param {string} place @param {number} circles @returns {Worker[]}
 */
export function workersOn(player, place, circles) {
  const nobles = player.nobles[place] ?? 0;
  const workers = nobles + (player.colonists[place] ?? 0);
  return times(circles, (at) => (at < nobles ? "noble" : at < workers ? "colonist" : "empty"));
}

/**
 * In the engine's sentences a player is U+E000 and the seat, and here gets the name and emblem.
 * @param {Game} game @param {string} text
 */
export function withPlayers(game, text) {
  return text.split(/\uE000(\d)/).map((part, at) => (at % 2 ? seatTag(game, Number(part)) : part));
}
