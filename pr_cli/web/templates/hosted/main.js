// The main script of the page that `pr-cli host` serves. It switches to the language that the
// player chose earlier, if any, and then opens the lobby, practice or a table, depending on the address.

import { useCatalog } from "../common/messages.js";
import { byId } from "../table/pieces.js";
import { PRACTICE, fragmentOf, language, pageAddress, readAddress, tableId } from "./addresses.js";
import { openPractice } from "./coach/practice.js";
import { offerCoach } from "./coach/warnings.js";
import { onAction } from "./controls.js";
import { offerRules } from "./guide/rules.js";
import { openLobby } from "./lobby/lobby.js";
import { keysOf, recall, remember } from "./memory.js";
import { openRoom } from "./room/room.js";

const { hasLanguage, linked } = readAddress();
const chosen = recall("language");

/**
 * Load this page again in the language `code`, passing `keys` on in the address.
 * @param {string} code @param {import("./memory.js").Keys} keys
 */
const reloadInLanguage = (code, keys) => location.replace(`${pageAddress(tableId, code)}#${fragmentOf(keys)}`);

if (chosen && chosen !== language && !hasLanguage) {
  reloadInLanguage(chosen, linked);
} else {
  useCatalog(JSON.parse(byId("catalog").textContent));
  onAction("language", (code) => {
    remember("language", code);
    byId("languages").hidePopover();
    if (code !== language) reloadInLanguage(code, keysOf(tableId));
  });
  offerRules();
  offerCoach();
  onAction("retry", () => location.reload());
  for (const home of document.querySelectorAll("a.home")) home.setAttribute("href", pageAddress(""));
  for (const input of document.querySelectorAll("input")) {
    if (input.name === "name") input.value ||= recall("name");
  }
  addEventListener("hashchange", () => location.reload()); // a link with a key was pasted into this tab
  if (tableId === PRACTICE) openPractice();
  else if (tableId) openRoom(linked);
  else openLobby();
}
