// Guarding against quick clicks on one spot.
//
// A click that makes a move, presses a button or sends a form changes the screen, so the next click
// of a double click would land on something that the player has not seen. Such a click never reaches
// the page. But it may be given another meaning, such as making the same move once more.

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

/** @param {MouseEvent} release @param {MouseEvent} earlier */
const follows = (release, earlier) =>
  (release.detail > 1 || release.timeStamp - earlier.timeStamp < MAX_INTERVAL) &&
  Math.hypot(release.clientX - earlier.clientX, release.clientY - earlier.clientY) < MAX_DISTANCE;

// This counts releases, since Firefox sends no click if what was pressed is redrawn before the
// release. A tap sends "mouseup" too.
addEventListener("mouseup", (release) => {
  if (release.button !== 0) return;
  if (!previous || !follows(release, previous)) instead = null;
  previous = release;
  instead?.();
});

addEventListener("submit", () => catchQuickClicks(), { capture: true });

addEventListener(
  "click",
  (click) => {
    if (click.detail === 0) previous = instead = null; // a click by a key has no detail
    if (!instead) return;
    click.stopPropagation();
    click.preventDefault();
  },
  { capture: true },
);
