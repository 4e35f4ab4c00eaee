// Messages in the reader's language: the functions of util/language.py, on its `page_catalog()`.

/** @import { Catalog } from "../table/types.js" */

/** @typedef {Record<string, string | number>} Fields */

/** @type {Catalog} */
let catalog = { messages: {}, plurals: "" };

/** @param {Catalog} chosen */
export function useCatalog(chosen) {
  catalog = chosen;
}

/** @param {string} context @param {string} message */
function translations(context, message) {
  const key = context ? `${context}\x04${message}` : message;
  return Object.hasOwn(catalog.messages, key) ? catalog.messages[key] : [];
}

/** @param {string} text @param {Fields} fields */
const withFields = (text, fields) => text.replace(/\{(\w+)\}/g, (_whole, name) => `${fields[name]}`);

/** @param {string} context @param {string} message @param {Fields} fields */
export function pgettext(context, message, fields = {}) {
  return withFields(translations(context, message)[0] ?? message, fields);
}

/** @param {string} context @param {string} one @param {string} many @param {number} count @param {Fields} fields */
export function npgettext(context, one, many, count, fields = {}) {
  const size = Math.abs(count);
  const form = Number(catalog.plurals[size < 200 ? size : 100 + (size % 100)]);
  const text = translations(context, one)[form] ?? (size === 1 ? one : many);
  return withFields(text, { count, ...fields });
}

/** @param {string} message @param {Fields} [fields] */
export const _ = (message, fields) => pgettext("", message, fields);
/** @param {string} one @param {string} many @param {number} count @param {Fields} [fields] */
export const ngettext = (one, many, count, fields) => npgettext("", one, many, count, fields);
