// Helpers for buttons, forms and screens.
//
// A button has no listener of its own. It names an action in `data-action`, and `onAction` listens
// for that on the whole document, so buttons can be redrawn freely.

/** @import { Child, Classes } from "../table/types.js" */
import { byId, element, targetOf, the, withData } from "../table/pieces.js";
import { catchQuickClicks } from "./quick_clicks.js";

/**
 * Return a button that, when clicked, passes `value` to the handler of `action`.
 * @param {string} action @param {string | number} value @param {Classes} classes @param {...Child} children
 */
export function button(action, value, classes, ...children) {
  const node = withData(element("button", ["button", classes], children), { action, value });
  node.type = "button";
  return node;
}

/**
 * Call `handle` with the button's value whenever a button for `action` is clicked. The second click
 * of a double click is ignored, because it would land on whatever the first has brought up.
 * @param {string} action @param {(value: string) => unknown} handle
 */
export function onAction(action, handle) {
  document.addEventListener("click", (event) => {
    const node = targetOf(event, `[data-action="${action}"]`);
    if (!node || event.detail > 1) return;
    catchQuickClicks();
    handle(node.dataset.value ?? "");
  });
}

/**
 * Call `handle` when the form `id` is submitted, instead of loading a page. `handle` gets a
 * function that returns the trimmed value of a field by its name.
 * @param {string} id @param {(field: (name: string) => string, form: HTMLFormElement) => unknown} handle
 */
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

/**
 * Show the screen `name`, and hide the others.
 * @param {"lobby" | "waiting" | "game" | "practice" | "closed"} name
 */
export function showScreen(name) {
  for (const screen of ["lobby", "waiting", "game", "practice", "closed"]) byId(screen).hidden = screen !== name;
  document.body.dataset.screen = name;
}

/**
 * Show the screen that says that the server has turned this page away.
 * @param {string} message the reason
 */
export function showClosed(message) {
  byId("closed-reason").textContent = capitalized(message);
  the("#options", HTMLDialogElement).close();
  showScreen("closed");
}

/**
 * Keep `list` scrolled to its end as it grows, unless the reader has scrolled up. Return `list`.
 * @param {HTMLElement} list
 */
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
    // Removing old entries makes the browser scroll up, which must not count as the reader's doing.
    if (changes.some(({ removedNodes }) => removedNodes.length)) lastTop = 0;
    requestAnimationFrame(follow);
  }).observe(list, { childList: true });
  new ResizeObserver(follow).observe(list);
  return list;
}
