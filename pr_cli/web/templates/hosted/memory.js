// What this browser remembers in localStorage: the player's name and language, the lobby's key, and
// the keys to their tables.

/**
 * What is kept for one table: the seat's `key`, the `maker`'s key, and a `title` for the lobby's list.
 * @typedef {{ key?: string, maker?: string, title?: string }} Keys
 */

const MAX_TABLES = 50;
// Several hosts may share an origin, each under a path of its own.
const PREFIX = `pr-cli ${new URL(".", location.href).pathname} `;

/**
 * The values that the browser refused to store. They are copied into the tab's history state, so
 * that they survive a reload.
 * @type {Map<string, string>}
 */
const unstored = new Map(history.state);

/**
 * Return the value that was remembered under `name`, or "".
 * @param {string} name
 */
export function recall(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    if (unstored.get(name) !== value) history.replaceState(unstored.set(name, value), "");
  }
}

/**
 * Return the id and keys of each table that this browser has a key to, the latest first.
 * @returns {[string, Keys][]}
 */
export function knownTables() {
  return JSON.parse(recall("tables") || "[]");
}

/** @param {string} table */
export const keysOf = (table) => new Map(knownTables()).get(table) ?? {};

/** @param {string} table */
const allBut = (table) => knownTables().filter(([id]) => id !== table);

/**
 * Remember `keys` for `table`, keeping any earlier ones that they do not replace. Nothing is stored
 * for a table without a seat's key or the maker's.
 * @param {string} table @param {Keys} keys
 */
export function keepKeys(table, { key, maker, title }) {
  const old = keysOf(table);
  const kept = { key: key ?? old.key, maker: maker ?? old.maker, title: title ?? old.title };
  if (kept.key || kept.maker) remember("tables", JSON.stringify([[table, kept], ...allBut(table)].slice(0, MAX_TABLES)));
}

/** @param {string} table */
export const forgetTable = (table) => remember("tables", JSON.stringify(allBut(table)));
