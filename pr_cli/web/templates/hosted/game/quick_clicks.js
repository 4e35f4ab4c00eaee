// Guarding against quick clicks on one spot.
//
// A click that makes a move changes the screen, so the next click of a double click would land on
// something that the player has not seen. Such a click never reaches the page. But it may be given
// another meaning, such as making the same move once more.

// Not every browser counts taps in an event's `detail`, so their time is measured as well.
const MAX_INTERVAL = 400; // milliseconds
const MAX_DISTANCE = 16; // pixels

/** @type {MouseEvent | null} */
let previous = null;
/** @type {(() => void) | null} */
let instead = null;

/**
 * Call `action`, and do nothing else, for each quick click that follows the present one on its spot.
 * @param {() => void} action
 */
export function catchQuickClicks(action = () => undefined) {
  instead = action;
}

/** @param {MouseEvent} click @param {MouseEvent} earlier */
const follows = (click, earlier) =>
  (click.detail > 1 || click.timeStamp - earlier.timeStamp < MAX_INTERVAL) &&
  Math.hypot(click.clientX - earlier.clientX, click.clientY - earlier.clientY) < MAX_DISTANCE;

addEventListener(
  "click",
  (click) => {
    const earlier = previous;
    previous = click.detail > 0 ? click : null; // a click by a key has no detail
    if (previous && earlier && instead && follows(click, earlier)) {
      click.stopPropagation();
      click.preventDefault();
      instead();
    } else {
      instead = null;
    }
  },
  { capture: true },
);
