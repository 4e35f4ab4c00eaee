// Telling the player something, in sight and to a screen reader.

import { byId, element } from "../table/pieces.js";

const SHOWN_FOR = 6000; // milliseconds
const ANNOUNCEMENTS_KEPT = 8;
let timer = 0;

/** For a moment, and above any dialog. @param {string} text */
export function notify(text) {
  const notice = byId("notice");
  notice.togglePopover(false);
  notice.textContent = text;
  notice.togglePopover(true);
  clearTimeout(timer);
  timer = setTimeout(() => notice.togglePopover(false), SHOWN_FOR);
}

/** For as long as it lasts; an empty text ends it. @param {"connection" | "problem"} kind @param {string} text */
export function warn(kind, text) {
  byId(kind).textContent = text;
}

/** To a screen reader alone. @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(element("p", "", text));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.children[0].remove();
}
