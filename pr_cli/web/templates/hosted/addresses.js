// Making and reading the page's addresses. All are built relative to the current page, so that it
// works under any path behind a proxy.

/** @import { Keys } from "./memory.js" */
/** @import { Done } from "./types.js" */
import { keepKeys, recall } from "./memory.js";

export const language = document.documentElement.lang;

/** The last part of the address of the page for practice. */
export const PRACTICE = "practice";

/** The id of this page's table, or "" in the lobby, or PRACTICE. */
export const tableId = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);

/** The lobby's key: the one in the lobby's address, or else the last one that worked, or "". */
export const lobbyKey = (!tableId && new URLSearchParams(location.search).get("key")) || recall("lobby key");

/**
 * Return the full URL of `path` on this host, with the non-empty `fields` as its query.
 * @param {string} path @param {Record<string, string>} fields
 */
export function address(path, fields = {}) {
  const url = new URL(`./${path}`, location.href);
  url.search = `${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
  return url.href;
}

/**
 * Return the URL of the page of `table` in the language `lang`. For "", return the lobby's.
 * @param {string} table @param {string} lang
 */
export const pageAddress = (table, lang = language) => address(table, { lang, key: table ? "" : lobbyKey });

/**
 * Store the keys from the server's answer `done`, and open the page of its table.
 *
 * The keys also go into the URL's fragment, in case the browser blocks storage. A fragment is never
 * sent to a server.
 * @param {Done} done
 */
export function goToTable({ table = "", key, maker }) {
  keepKeys(table, { key, maker });
  location.assign(`${pageAddress(table)}#${fragmentOf({ key, maker })}`);
}

/**
 * Return the URL fragment that carries `keys`.
 * @param {Keys} keys
 */
export function fragmentOf({ key = "", maker = "" }) {
  return new URLSearchParams(Object.entries({ key, maker }).filter(([, value]) => value));
}

/**
 * Return the keys in the page's address as `linked`, and whether it names a language. Then remove
 * both from the address bar, so that sharing the address gives no seat away. The lobby's key stays
 * in the lobby's address.
 */
export function readAddress() {
  const [query, fragment] = [new URLSearchParams(location.search), new URLSearchParams(location.hash.slice(1))];
  history.replaceState(history.state, "", address(tableId, { key: tableId ? "" : lobbyKey }));
  const linked = { key: fragment.get("key") ?? undefined, maker: fragment.get("maker") ?? undefined };
  return { hasLanguage: query.has("lang"), linked };
}
