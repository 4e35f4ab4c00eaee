// The guided game: a lesson in a dialog when a role is new, and a tip beside each question.
//
// The server sends every lesson that is due so far. This browser remembers which have been read, so
// that a reload or an undo repeats none.

/** @import { Game } from "../../table/types.js" */
import { byId, element, fill, icon, the, withPlayers } from "../../table/pieces.js";
import { tableId } from "../addresses.js";
import { onAction } from "../controls.js";
import { recall, remember } from "../memory.js";

/**
 * From web/table/guide.py. A lesson's `id` is its role, "welcome" or "pictures". `move` is
 * the one that the tip advises.
 * @typedef {{ id: string, title: string, paragraphs: string[] }} Lesson
 * @typedef {{ lessons: Lesson[], tip: { title: string, text: string, move: string | null } | null }} Guidance
 */

/** Return the ids of the lessons that have been read at this table. */
function lessonsRead() {
  const [table, ...ids] = recall("lessons read").split(" ");
  return table === tableId ? ids : [];
}

/**
 * Return the heading and the paragraphs of `lesson`.
 * @param {Game} game @param {Lesson} lesson
 */
function drawLesson(game, { id, title, paragraphs }) {
  const picture = icon(game.roles.includes(id) ? id : "vp");
  return [element("h2", "", picture, element("span", "", withPlayers(game, title))), ...paragraphs.map((text) => element("p", "", text))];
}

export class Guide {
  #dialog = the("#lesson", HTMLDialogElement);
  /** @type {{ game: Game, lessons: Lesson[] } | null} */
  #due = null;

  /** @param {() => void} onRead called when the last of the lessons that are due has been closed */
  constructor(onRead) {
    onAction("lesson-read", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => {
      remember("lessons read", [tableId, ...lessonsRead(), this.#dialog.dataset.lesson].join(" "));
      the("#lesson .button", HTMLElement).blur(); // a closed dialog can hold the focus until the next frame
      this.#openNextLesson();
      if (!this.#dialog.open) onRead();
    });
  }

  /**
   * Show the tip of a game `message`, and its unread lessons. Those wait until the player can act
   * or the game is over, so that they do not hide the rivals' moves.
   * @param {Game} game @param {{ guide: Guidance | null, asked: unknown, early: unknown, result: unknown }} message
   */
  show(game, { guide, asked, early, result }) {
    const tip = guide?.tip;
    fill(byId("guide"), tip ? [element("p", "tip", element("b", "", `${tip.title}.`), ` ${tip.text}`)] : []);
    this.#due = guide && (asked || early || result) ? { game, lessons: guide.lessons } : null;
    if (!this.#dialog.open) this.#openNextLesson();
  }

  #openNextLesson() {
    const lesson = this.#due?.lessons.find(({ id }) => !lessonsRead().includes(id));
    if (!this.#due || !lesson) return;
    this.#dialog.dataset.lesson = lesson.id;
    byId("lesson-text").replaceChildren(...drawLesson(this.#due.game, lesson));
    this.#dialog.showModal();
    the("#lesson .text", HTMLElement).scrollTop = 0;
  }
}
