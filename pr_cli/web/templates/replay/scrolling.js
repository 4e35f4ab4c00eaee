// Keeping the words and the board that they speak of on the screen together.

const STORY_SHARE = 0.42; // of a narrow window's height; a longer story does not stay at its top
const GAP = 8; // pixels

export const isNarrow = () => matchMedia("(max-width: 64rem)").matches;

/**
 * What the story and the controls leave of the window, from top to bottom.
 * @param {HTMLElement} story @param {HTMLElement} controls
 */
function freeRoom(story, controls) {
  const bar = controls.getBoundingClientRect();
  return isNarrow() ? [story.offsetHeight + GAP, bar.top - GAP] : [bar.height + 2 * GAP, innerHeight - GAP];
}

/**
 * A story that is too long to stay at the top of a narrow window scrolls with the table.
 * @param {HTMLElement} story
 */
export function fitStory(story) {
  story.classList.toggle("long", isNarrow() && story.offsetHeight > STORY_SHARE * innerHeight);
}

/**
 * Scrolls a card to the top of the free room.
 * @param {HTMLElement} story @param {HTMLElement} controls @param {Element} card
 */
export function bringToTop(story, controls, card) {
  const [top] = freeRoom(story, controls);
  scrollBy(0, card.getBoundingClientRect().top - (story.classList.contains("long") ? GAP : top));
}

/**
 * Scrolls no further than it takes to see the board, and not at all if its marks are in sight.
 * Of a board that is too tall, it shows the top, unless the marks are further down.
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
