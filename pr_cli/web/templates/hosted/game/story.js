// The story: a list of what has happened in the game, under a title for each phase. The entries
// from the player's own last move onwards are highlighted.

/** @import { Game } from "../../table/types.js" */
/** @import { Entry } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId, element, fill, withPlayers } from "../../table/pieces.js";
import { followEnd } from "../controls.js";
import { announce } from "../notices.js";

const MAX_ENTRIES = 300;
const LATEST_SENTENCES = 2; // sentences, beside the question on a narrow screen

export class Story {
  #list = followEnd(byId("story"));
  #title = "";
  /** @type {string[]} */
  #latest = [];

  /**
   * Add `entries` to the story. If `areAll`, they replace the earlier ones and are not read out.
   * `ownSeat` is null for a watcher, for whom only the latest entry is highlighted.
   * @param {Game} game @param {Entry[]} entries @param {boolean} areAll @param {number | null} ownSeat
   */
  add(game, entries, areAll, ownSeat) {
    /** @param {string} text */
    const paragraph = (text) => element("p", "", withPlayers(game, text));
    if (areAll) this.#clear();
    for (const { round, phase, seat, sentences } of entries) {
      const title = _("Round {round} · {phase}", { round, phase });
      if (seat === ownSeat || ownSeat === null) this.#clearHighlights();
      const said = sentences.map(paragraph);
      this.#list.append(element("li", "fresh", title !== this.#title && element("h3", "label", title), said));
      if (!areAll) announce(said.map(({ textContent }) => textContent).join(" "));
      this.#title = title;
      this.#latest = [...this.#latest, ...sentences].slice(-LATEST_SENTENCES);
    }
    while (this.#list.children.length > MAX_ENTRIES) this.#list.children[0].remove();
    fill(byId("latest"), this.#latest.map(paragraph));
  }

  #clear() {
    this.#list.replaceChildren();
    this.#title = "";
    this.#latest = [];
  }

  #clearHighlights() {
    for (const entry of this.#list.querySelectorAll(".fresh")) entry.classList.remove("fresh");
  }
}
