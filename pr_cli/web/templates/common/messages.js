// Translated messages for scripts. These functions work like those of util/language.py, on the
// catalog that its `page_catalog()` puts into the page.

/** @import { Catalog } from "../table/types.js" */

/** @typedef {Record<string, string | number>} Fields */

/** @type {Catalog} */
let catalog = { messages: {}, plurals: "" };

/**
 * Translate all later messages with the catalog `chosen`.
 * @param {Catalog} chosen
 */
export function useCatalog(chosen) {
  catalog = chosen;
}

/**
 * Return the translated forms of `message` in `context`, or none if the catalog lacks it.
 * @param {string} context @param {string} message
 */
function translations(context, message) {
  const key = context ? `${context}\x04${message}` : message;
  return Object.hasOwn(catalog.messages, key) ? catalog.messages[key] : [];
}

/**
 * Return `text` with each `{name}` replaced by that entry of `fields`.
 * @param {string} text @param {Fields} fields
 */
const withFields = (text, fields) => text.replace(/\{(\w+)\}/g, (_whole, name) => `${fields[name]}`);

/**
 * Return the translation of `message` in `context`, with `fields` filled in.
 * @param {string} context @param {string} message @param {Fields} fields
 */
export function pgettext(context, message, fields = {}) {
  return withFields(translations(context, message)[0] ?? message, fields);
}

/**
 * Return the translation of `one` or `many` that suits `count`, with `fields` filled in.
 *
 * `catalog.plurals` has the index of the plural form for each count below 200. A larger count takes
 * the form of 100 plus its last two digits.
 * @param {string} context @param {string} one @param {string} many @param {number} count @param {Fields} fields
 */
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
