// Messages to the player: brief notices, lasting warnings, and announcements for a screen reader.

import { byId, element } from "../table/pieces.js";

const NOTICE_DURATION = 6000; // milliseconds
const MAX_ANNOUNCEMENTS = 8;
let timer = 0;

/**
 * Show `text` for a few seconds, on top of any open dialog.
 * @param {string} text
 */
export function notify(text) {
  const notice = byId("notice");
  notice.togglePopover(false);
  notice.textContent = text;
  notice.togglePopover(true);
  clearTimeout(timer);
  timer = setTimeout(() => notice.togglePopover(false), NOTICE_DURATION);
}

/**
 * Show `text` as the warning of this `kind` until it is replaced. An empty `text` removes it.
 * @param {"connection" | "late" | "problem"} kind @param {string} text
 */
export function warn(kind, text) {
  byId(kind).textContent = text;
}

/**
 * Have a screen reader say `text`, without showing it.
 * @param {string} text
 */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(element("p", "", text));
  if (announcer.children.length > MAX_ANNOUNCEMENTS) announcer.children[0].remove();
}
