// What this browser remembers in localStorage: the player's name and language, the lobby's key, and
// the keys to their tables.

import { differs } from "../table/pieces.js";

/**
 * What is kept for one table: the seat's `key`, the `maker`'s key, the `series` that the table shares
 * with its rematches, and whether its game `isOver`.
 * @typedef {{ key?: string, maker?: string, series?: string, isOver?: boolean }} Keys
 */

const MAX_FINISHED_TABLES = 50; // the keys of unfinished ones are all kept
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
export function keepKeys(table, { key, maker, series, isOver }) {
  const old = keysOf(table);
  const kept = { key: key ?? old.key, maker: maker ?? old.maker, series: series ?? old.series, isOver: isOver ?? old.isOver };
  if (!(kept.key || kept.maker) || !differs(kept, old)) return;
  /** @type {[string, Keys][]} */
  const tables = [[table, kept], ...allBut(table)];
  const outdated = tables.filter(([, keys]) => keys.isOver).slice(MAX_FINISHED_TABLES);
  remember("tables", JSON.stringify(tables.filter((entry) => !outdated.includes(entry))));
}

/**
 * Return the latest keys to any table of `series`, which also work at that table's rematches.
 * @param {string} series @returns {Keys}
 */
export function keysOfSeries(series) {
  const { key, maker } = knownTables().find(([, keys]) => keys.series === series)?.[1] ?? {};
  return { key, maker };
}

/** @param {string} table */
export const forgetTable = (table) => remember("tables", JSON.stringify(allBut(table)));
