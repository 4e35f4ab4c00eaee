// The story: a list of all that has happened in the game, under a title for each phase. The entries
// from the player's own last move onwards are highlighted. Beside the question, it also says what
// the latest phases have brought the player.

/** @import { Game } from "../../table/types.js" */
/** @import { Requester } from "../connection.js" */
/** @import { Entry, OwnResult, Part, Told } from "./told.js" */
import { _ } from "../../common/messages.js";
import { byId, element, fill, icon, withData, withPlayers } from "../../table/pieces.js";
import { followEnd } from "../controls.js";
import { announce } from "../notices.js";

const LINES_BY_THE_QUESTION = 2;

/**
 * Return the list's item for `entry`, with the players under the names that they had at the time.
 * @param {Game} game @param {Entry} entry
 */
function drawEntry(game, { index, round, phase, seat, sentences, names = game.names }) {
  const said = sentences.map((text) => element("p", "", withPlayers({ ...game, names }, text)));
  const title = _("Round {round} · {phase}", { round, phase });
  return withData(element("li", "", said), { index, seat, title });
}

/**
 * Return the line on one of the player's own results.
 * @param {Game} game @param {OwnResult} result
 */
const drawOwnResult = (game, { role, sentence }) =>
  element("p", "own-result", icon(role.replace(/-2$/, "")), " ", withPlayers(game, sentence));

export class Story {
  #list = followEnd(byId("story"));
  /** The index of the earliest move that the list covers. */
  #first = 0;
  /** @type {OwnResult[]} */
  #results = [];
  #connection;

  /** @param {Requester} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * Add the latest part of the story from a game `message`, and fetch any earlier part that is
   * missing. `ownSeat` is null for a watcher, for whom only the latest entry is highlighted.
   * @param {Game} game @param {{ story: Told, fresh: boolean, asked: unknown }} message @param {number | null} ownSeat
   */
  show(game, { story, fresh, asked }, ownSeat) {
    const kept = story.is_first_part ? 0 : story.first; // the later entries are replaced, or were undone
    for (const item of this.#items()) if (Number(item.dataset.index) >= kept) item.remove();
    const added = story.entries.map((entry) => drawEntry(game, entry));
    if (!fresh && added.length) announce(added.flatMap((item) => [...item.children].map((each) => each.textContent)).join(" "));
    this.#list.append(...added);
    this.#addTitles(added);
    this.#results = [...(fresh ? [] : this.#results), ...story.results].slice(-LINES_BY_THE_QUESTION);
    this.#highlight(ownSeat);
    this.#showLatest(game, Boolean(asked));
    this.#first = story.is_first_part ? story.first : Math.min(this.#first, story.first);
    if (story.is_first_part) this.#fetchEarlier(game);
  }

  /** @returns {HTMLElement[]} */
  #items() {
    return [...this.#list.querySelectorAll("li")];
  }

  /**
   * Ask the server for the part before the list's first move, until the list has the whole story.
   * This stops if the connection is lost, since the next connection begins the story again.
   * @param {Game} game
   */
  async #fetchEarlier(game) {
    while (this.#first > 0) {
      const before = this.#first;
      const part = /** @type {Part | null} */ (await this.#connection.request("story", { before }));
      if (!part) return;
      if (before !== this.#first) continue; // an undo has reached back past that move meanwhile
      const [added, next] = [part.entries.map((entry) => drawEntry(game, entry)), this.#items().slice(0, 1)];
      this.#list.prepend(...added);
      this.#addTitles([...added, ...next]);
      this.#first = part.first;
    }
  }

  /**
   * Give a title to each of `items` that begins a phase, and to no other.
   * @param {HTMLElement[]} items
   */
  #addTitles(items) {
    for (const item of items) {
      const { title } = item.dataset;
      item.querySelector("h3")?.remove();
      if (item.previousElementSibling?.getAttribute("data-title") !== title) item.prepend(element("h3", "label", title));
    }
  }

  /** @param {number | null} ownSeat */
  #highlight(ownSeat) {
    const items = this.#items();
    const from = items.findLastIndex(({ dataset }) => ownSeat === null || dataset.seat === `${ownSeat}`);
    items.forEach((item, at) => item.classList.toggle("fresh", at >= from));
  }

  /**
   * Show the player's own results beside the question. While they wait, the newest sentence of the
   * story takes the place of the older result.
   * @param {Game} game @param {boolean} isAsked
   */
  #showLatest(game, isAsked) {
    const newest = !isAsked && this.#list.querySelector("li:last-child > p:last-child");
    const lines = [...this.#results.map((result) => drawOwnResult(game, result)), ...(newest ? [newest.cloneNode(true)] : [])];
    fill(byId("latest"), lines.slice(-LINES_BY_THE_QUESTION));
  }
}
