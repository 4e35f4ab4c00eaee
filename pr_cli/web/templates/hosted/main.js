// Where the page of `host` begins: in the player's language, and then as the lobby or as a table.

import { useCatalog } from "../common/messages.js";
import { byId, the } from "../table/pieces.js";
import { fragmentOf, language, pageAddress, readAddress, tableId } from "./addresses.js";
import { openLobby } from "./lobby/lobby.js";
import { keysOf, recall, remember } from "./memory.js";
import { openRoom } from "./room/room.js";

const { hasLanguage, linked } = readAddress();
const chosen = recall("language");
const menu = the("#language", HTMLSelectElement);

/** @param {string} code @param {import("./memory.js").Keys} keys */
const speak = (code, keys) => location.replace(`${pageAddress(tableId, code)}#${fragmentOf(keys)}`);

if (chosen && chosen !== language && !hasLanguage) {
  speak(chosen, linked);
} else {
  useCatalog(JSON.parse(byId("catalog").textContent));
  menu.addEventListener("change", () => {
    remember("language", menu.value);
    speak(menu.value, keysOf(tableId));
  });
  for (const home of document.querySelectorAll("a.home")) home.setAttribute("href", pageAddress(""));
  for (const input of document.querySelectorAll("input")) {
    if (input.name === "name") input.value ||= recall("name");
  }
  addEventListener("hashchange", () => location.reload()); // a link with a key, pasted over this page
  if (tableId) openRoom(linked);
  else openLobby();
}
