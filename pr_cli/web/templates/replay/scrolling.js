// Scrolling the replay so that the story (the text of what happened) and the board that it is about
// are on the screen together.

const MAX_STORY_SHARE = 0.42; // of a narrow window's height; a taller story is not pinned
const GAP = 8; // pixels

/** Return whether the window is so narrow that the style sheet uses a single column. */
export const isNarrow = () => matchMedia("(max-width: 64rem)").matches;

/**
 * Return the top and bottom, in pixels, of the part of the window that `story` and `controls` do
 * not cover.
 * @param {HTMLElement} story @param {HTMLElement} controls
 */
function freeRoom(story, controls) {
  const bar = controls.getBoundingClientRect();
  return isNarrow() ? [story.offsetHeight + GAP, bar.top - GAP] : [bar.height + 2 * GAP, innerHeight - GAP];
}

/**
 * Give `story` the class "long" if it is too tall to stay pinned at the top of a narrow window. It
 * then scrolls with the table.
 * @param {HTMLElement} story
 */
export function fitStory(story) {
  story.classList.toggle("long", isNarrow() && story.offsetHeight > MAX_STORY_SHARE * innerHeight);
}

/**
 * Scroll `card` to the top of the part of the window that `story` and `controls` do not cover.
 * @param {HTMLElement} story @param {HTMLElement} controls @param {Element} card
 */
export function bringToTop(story, controls, card) {
  const [top] = freeRoom(story, controls);
  scrollBy(0, card.getBoundingClientRect().top - (story.classList.contains("long") ? GAP : top));
}

/**
 * Scroll as little as it takes to show `board`, and not at all if its changes are already visible.
 *
 * Of a board that is too tall to fit, show the top, unless the changes are further down. If `story`
 * is too long to be pinned, scroll to the story instead.
 * @param {HTMLElement} story @param {HTMLElement} controls @param {Element | undefined} board
 */
export function bringIntoSight(story, controls, board) {
  if (story.classList.contains("long")) {
    story.scrollIntoView();
  } else if (board) {
    const [top, bottom] = freeRoom(story, controls);
    const marks = [...board.querySelectorAll(".changed")];
    const boxes = (marks.length ? marks : [board]).map((node) => node.getBoundingClientRect());
    if (boxes.every((box) => box.top >= top && box.bottom <= bottom)) return;
    const whole = board.getBoundingClientRect();
    const start = Math.min(...boxes.map((box) => box.top));
    const end = Math.max(...boxes.map((box) => box.bottom));
    const forBoard = Math.min(whole.top - top, Math.max(0, whole.bottom - bottom));
    scrollBy(0, Math.min(start - top, Math.max(forBoard, end - bottom)));
  }
}
