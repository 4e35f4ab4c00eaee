// Buttons and forms. A button names its action, so that it can be redrawn without its listener.

/** @import { Child, Classes } from "../table/types.js" */
import { byId, element, targetOf, the, withData } from "../table/pieces.js";

/** @param {string} action @param {string | number} value @param {Classes} classes @param {...Child} children */
export function button(action, value, classes, ...children) {
  const node = withData(element("button", ["button", classes], children), { action, value });
  node.type = "button";
  return node;
}

/**
 * The second click of a double one is left out: it would answer whatever came up after the first.
 * @param {string} action @param {(value: string) => unknown} handle
 */
export function onAction(action, handle) {
  document.addEventListener("click", (event) => {
    const node = targetOf(event, `[data-action="${action}"]`);
    if (node && event.detail < 2) handle(node.dataset.value ?? "");
  });
}

/** @param {string} id @param {(field: (name: string) => string, form: HTMLFormElement) => unknown} handle */
export function onSubmit(id, handle) {
  const form = the(`#${id}`, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    handle((name) => `${fields.get(name) ?? ""}`.trim(), form);
  });
}

/** @param {string} href @param {Classes} classes @param {...Child} children */
export const link = (href, classes, ...children) => Object.assign(element("a", classes, children), { href });

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Shows one of the page's screens. @param {"lobby" | "waiting" | "game" | "closed"} name */
export function showScreen(name) {
  for (const screen of ["lobby", "waiting", "game", "closed"]) byId(screen).hidden = screen !== name;
  document.body.dataset.screen = name;
}

/** @param {string} message why there is no way in */
export function showClosed(message) {
  byId("closed-reason").textContent = capitalized(message);
  the("#options", HTMLDialogElement).close();
  showScreen("closed");
}

/** A list stays at its end as it grows, unless the reader has scrolled away. @param {HTMLElement} list */
export function followEnd(list) {
  let [isAtEnd, lastTop] = [true, 0];
  function follow() {
    if (isAtEnd) list.scrollTop = list.scrollHeight;
    lastTop = list.scrollTop;
  }
  list.addEventListener("scroll", () => {
    isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 20 || (isAtEnd && list.scrollTop >= lastTop);
    lastTop = list.scrollTop;
  });
  new MutationObserver((changes) => {
    // When old entries go, it is the browser that scrolls up, and not the reader.
    if (changes.some(({ removedNodes }) => removedNodes.length)) lastTop = 0;
    requestAnimationFrame(follow);
  }).observe(list, { childList: true });
  new ResizeObserver(follow).observe(list);
  return list;
}
