// Where things are. Every address is relative, so the page works under any path of a proxy.

/** @import { Keys } from "./memory.js" */
/** @import { Done } from "./types.js" */
import { keepKeys, recall, remember } from "./memory.js";

export const language = document.documentElement.lang;

/** Empty in the lobby. */
export const tableId = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);

/** @param {string} path @param {Record<string, string>} fields those that are empty are left out */
export function address(path, fields = {}) {
  const url = new URL(`./${path}`, location.href);
  url.search = `${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
  return url.href;
}

/** @param {string} table empty for the lobby @param {string} lang */
export const pageAddress = (table, lang = language) => address(table, { lang, key: table ? "" : recall("lobby key") });

/**
 * The keys travel in the fragment, which reaches no server, in case the browser stores nothing.
 * @param {Done} done
 */
export function goToTable({ table = "", key, maker }) {
  keepKeys(table, { key, maker });
  location.assign(`${pageAddress(table)}#${fragmentOf({ key, maker })}`);
}

/** @param {Keys} keys */
export function fragmentOf({ key = "", maker = "" }) {
  return new URLSearchParams(Object.entries({ key, maker }).filter(([, value]) => value));
}

/** Gives what the address brings, and leaves one that is fit to be shared. */
export function readAddress() {
  const [query, fragment] = [new URLSearchParams(location.search), new URLSearchParams(location.hash.slice(1))];
  const lobbyKey = tableId ? "" : (query.get("key") ?? "");
  if (lobbyKey) remember("lobby key", lobbyKey);
  history.replaceState(history.state, "", address(tableId, { key: lobbyKey }));
  const linked = { key: fragment.get("key") ?? undefined, maker: fragment.get("maker") ?? undefined };
  return { hasLanguage: query.has("lang"), linked };
}
