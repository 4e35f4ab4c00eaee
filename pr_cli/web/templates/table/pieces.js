// Helpers for making and updating elements, and the small pieces that a table is drawn from. Text
// is only ever inserted as text nodes, so a player's name cannot inject HTML.

/** @import { Child, Classes, Counts, Game, Player, Worker } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @param {unknown[]} nested @returns {any[]} */
const flattened = (nested) => nested.flat(Infinity);

/**
 * Return the page's first element that matches `selector`. Throw unless it is an instance of
 * `kind`.
 * @template {Element} T @param {string} selector @param {new () => T} kind
 */
export function the(selector, kind) {
  const node = document.querySelector(selector);
  if (node instanceof kind) return node;
  throw new TypeError(`${selector} is no ${kind.name}`);
}

/** @param {string} id */
export const byId = (id) => the(`#${id}`, HTMLElement);

/**
 * Return the event's target or its nearest ancestor that matches `selector`, or null.
 * @param {Event} event @param {string} selector @returns {HTMLElement | null}
 */
export const targetOf = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * Return a new `tag` element with `classes` and `children`. Both may be nested arrays. Their falsy
 * items are skipped, except for a child that is the number 0.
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

/**
 * Make the node `old` equal to `wanted`: in place if both are elements with the same tag, and
 * otherwise by replacing it.
 * @param {Node} old @param {Node} wanted
 */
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
 * Make the children of `holder` equal to `parts`, changing only what differs.
 *
 * The browser then has little to lay out again, and the focus and a click in progress are not lost.
 * Do not add listeners to `parts`: an existing node may be kept in place of any of them.
 * @param {Element} holder @param {Node[]} parts
 */
export function fill(holder, parts) {
  const old = [...holder.childNodes];
  parts.forEach((part, at) => (old[at] ? update(old[at], part) : holder.append(part)));
  for (const node of old.slice(parts.length)) node.remove();
}

/**
 * Mark `node` as a picture, with `label` as its tooltip and its name for a screen reader. Return
 * it.
 * @param {HTMLElement} node @param {string} label
 */
export function labelled(node, label) {
  node.title = node.ariaLabel = label;
  node.role = "img";
  return node;
}

/**
 * Set the entries of `data` as `data-` attributes of `node`, and return it.
 * @template {HTMLElement} T @param {T} node @param {Record<string, string | number | undefined>} data
 */
export function withData(node, data) {
  Object.assign(node.dataset, data);
  return node;
}

/**
 * Tag `node` with the id `thing`, such as "role:mayor", and return it. web/table/question.py uses
 * the same ids to say which moves a click on each thing stands for.
 * @template {HTMLElement} T @param {string} thing @param {T} node
 */
export const asThing = (thing, node) => withData(node, { thing });

/**
 * Return an array of `count` items, each made by calling `make` with its index.
 * @template T @param {number} count @param {(index: number) => T} make
 */
export const times = (count, make) => Array.from({ length: count }, (_none, index) => make(index));
/**
 * Return whether `now` and `before` differ as JSON.
 * @param {unknown} now @param {unknown} before
 */
export const differs = (now, before) => JSON.stringify(now) !== JSON.stringify(before);

/**
 * Return the icon `name` from common/symbols.html, with any extra `classes`.
 * @param {string} name @param {...string} classes
 */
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
 * Return a label for `name` that carries the length of its longest word, so that the style sheet
 * can shrink the text to fit.
 * @param {string} name
 */
export function printedName(name) {
  const node = element("span", "name", name);
  node.style.setProperty("--letters", `${Math.max(...name.split(" ").map((word) => word.length))}`);
  return node;
}

/**
 * Return the coloured shape that stands for `seat`.
 * @param {number} seat
 */
export const emblem = (seat) => icon(`seat-${seat}`, "emblem", `series-${seat}`);
/**
 * Return the emblem and the name of the player in `seat`.
 * @param {Game} game @param {number} seat
 */
export const seatTag = (game, seat) => element("b", "seat", emblem(seat), element("bdi", "", game.names[seat]));
/** @param {Game} game @param {string} good */
export const barrel = (game, good) => labelled(element("span", ["barrel", good], icon(good)), game.things[good]);
/**
 * Return a circle, the space for one worker, with `worker` on it.
 * @param {Worker} worker
 */
export const circle = (worker) => element("span", ["circle", worker]);

/**
 * Return the number `now` beside `picture`, with the difference from `before` if there is one.
 * `label` names it for the reader, and `id` for style sheets and tests.
 * @param {string} id @param {string} label @param {Child} picture @param {number} now @param {number} before
 */
export function amount(id, label, picture, now, before = now) {
  const change = Math.round(100 * (now - before)) / 100;
  const delta = change !== 0 && element("span", "delta", change > 0 ? `+${change}` : `−${-change}`);
  const classes = ["amount", now === 0 && "none", delta && "changed"];
  const node = element("span", classes, picture, element("span", "figure", now), delta);
  return withData(labelled(node, `${label}: ${now}`), { amount: id });
}

/**
 * Return the count of each good that `holder`, the supply or a player, has.
 * @param {Game} game @param {"supply" | "own-goods"} holder @param {Counts} now @param {Counts} before
 */
export function drawBarrels(game, holder, now, before) {
  return game.goods.map((good) =>
    asThing(`${holder}:${good}`, amount(good, game.things[good], barrel(game, good), now[good], before[good])),
  );
}

/**
 * Return the count of each good of which `barrels` has any.
 * @param {Game} game @param {Counts} barrels
 */
export function drawSomeBarrels(game, barrels) {
  return game.goods.filter((good) => barrels[good]).map((good) => amount(good, game.things[good], barrel(game, good), barrels[good]));
}

/**
 * Return a plantation or quarry tile of this `kind`. It has a circle only if `worker` is given.
 * @param {Game} game @param {string} kind @param {Worker | false} [worker] @param {boolean} [changed]
 */
export function drawTile(game, kind, worker, changed) {
  const tile = element("div", ["tile", kind, changed && "changed"], icon(kind), worker && circle(worker));
  const name = game.things[kind];
  return withData(labelled(tile, worker ? `${name}: ${game.things[worker]}` : name), { place: kind });
}

/**
 * Return who stands on each of the `circles` that `player` has at `place`: nobles first, then
 * colonists, then "empty".
 * @param {Pick<Player, "colonists" | "nobles">} player @param {string} place @param {number} circles @returns {Worker[]}
 */
export function workersOn(player, place, circles) {
  const nobles = player.nobles[place] ?? 0;
  const workers = nobles + (player.colonists[place] ?? 0);
  return times(circles, (at) => (at < nobles ? "noble" : at < workers ? "colonist" : "empty"));
}

/**
 * Return the parts of the sentence `text`, with each player's mark replaced by their emblem and
 * name. The engine writes a player as the character U+E000 followed by the seat's number.
 * @param {Game} game @param {string} text
 */
export function withPlayers(game, text) {
  return text.split(/\uE000(\d)/).map((part, at) => (at % 2 ? seatTag(game, Number(part)) : part));
}
