// What this browser remembers: a name, a language, and the keys to the lobby and to its seats.

/** @typedef {{ key?: string, maker?: string, title?: string }} Keys */

const TABLES_KEPT = 50;
// Several hosts may share an origin, each under a path of its own.
const PREFIX = `pr-cli ${new URL(".", location.href).pathname} `;

/** @type {Map<string, string>} what the browser refuses to store; the tab's history keeps it over a reload */
const unstored = new Map(history.state);

/** @param {string} name */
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

/** @returns {[string, Keys][]} by table, the latest first */
export function knownTables() {
  return JSON.parse(recall("tables") || "[]");
}

/** @param {string} table */
export const keysOf = (table) => new Map(knownTables()).get(table) ?? {};

/** @param {string} table */
const allBut = (table) => knownTables().filter(([id]) => id !== table);

/** Adds to what is known of the table. @param {string} table @param {Keys} keys */
export function keepKeys(table, { key, maker, title }) {
  const old = keysOf(table);
  const kept = { key: key ?? old.key, maker: maker ?? old.maker, title: title ?? old.title };
  if (kept.key || kept.maker) remember("tables", JSON.stringify([[table, kept], ...allBut(table)].slice(0, TABLES_KEPT)));
}

/** @param {string} table */
export const forgetTable = (table) => remember("tables", JSON.stringify(allBut(table)));
