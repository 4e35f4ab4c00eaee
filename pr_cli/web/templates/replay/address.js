// The step in the address. A step that a link opened keeps its place in the browser's history, and
// all the stepping from there on shares the next place, so that Back returns to the link's step.

const REST = 120; // milliseconds: browsers limit how often a page may change its address
let timer = 0;

/** @param {number} move @param {number} since */
export function writeAddress(move, since) {
  const address = since < move - 1 ? `#move=${move}&since=${since}` : `#move=${move}`;
  clearTimeout(timer);
  if (history.state === "linked") history.pushState("stepped", "", address);
  else timer = setTimeout(() => history.replaceState("stepped", "", address), REST);
}

/**
 * `isLinked` says that a link has just led here, and not Back, Forward or a reload.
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
