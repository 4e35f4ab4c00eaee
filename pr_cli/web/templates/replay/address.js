// Keeping the replay's current step in the page's address, as `#move=N&since=M`.
//
// A step that was opened by a link keeps its own entry in the browser's history. All stepping from
// there on shares the next entry, so Back returns to the linked step.

const WRITE_DELAY = 120; // milliseconds: browsers limit how often a page may change its address
let timer = 0;

/**
 * Put the step `move` into the address, and `since` too unless it is the step just before.
 * @param {number} move @param {number} since
 */
export function writeAddress(move, since) {
  const address = since < move - 1 ? `#move=${move}&since=${since}` : `#move=${move}`;
  clearTimeout(timer);
  if (history.state === "linked") history.pushState("stepped", "", address);
  else timer = setTimeout(() => history.replaceState("stepped", "", address), WRITE_DELAY);
}

/**
 * Return the steps `move` and `since` from the address, kept within 0 to `last`. `isLinked` is true
 * if a link has just led here, and false after Back, Forward or a reload.
 * @param {number} last
 */
export function readAddress(last) {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name @param {number} most @param {number} otherwise */
  const read = (name, most, otherwise) => {
    const number = Number.parseInt(fields.get(name) ?? "", 10);
    return Math.max(0, Math.min(most, Number.isNaN(number) ? otherwise : number));
  };
  const move = read("move", last, 0);
  const isLinked = history.state === null && fields.has("move");
  clearTimeout(timer);
  if (isLinked) history.replaceState("linked", "");
  return { move, since: read("since", move - 1, move - 1), isLinked };
}
