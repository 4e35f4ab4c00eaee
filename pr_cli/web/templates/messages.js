// Messages in the reader's language: the functions of util/language.py, on its `page_catalog()`.

let catalog = { messages: {}, plurals: "" };

export function useCatalog(chosen) {
  catalog = chosen;
}

function translations(context, message) {
  const key = context ? `${context}\x04${message}` : message;
  return Object.hasOwn(catalog.messages, key) ? catalog.messages[key] : [];
}

const withFields = (text, fields) => text.replace(/\{(\w+)\}/g, (_whole, name) => fields[name]);

export function pgettext(context, message, fields = {}) {
  return withFields(translations(context, message)[0] ?? message, fields);
}

export function npgettext(context, one, many, count, fields = {}) {
  const size = Math.abs(count);
  const form = catalog.plurals[size < 200 ? size : 100 + (size % 100)];
  const text = translations(context, one)[form] ?? (size === 1 ? one : many);
  return withFields(text, { count, ...fields });
}

export const _ = (message, fields) => pgettext("", message, fields);
export const ngettext = (one, many, count, fields) => npgettext("", one, many, count, fields);
