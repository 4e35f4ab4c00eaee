// What has happened, under the name of each phase. What came after one's own last move stands out.

/** @import { Game } from "../../table/types.js" */
/** @import { Entry } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId, element, fill, withPlayers } from "../../table/pieces.js";
import { followEnd } from "../controls.js";
import { announce } from "../notices.js";

const ENTRIES_KEPT = 300;
const LATEST = 2; // sentences, beside the question on a narrow screen

export class Story {
  #list = followEnd(byId("story"));
  #title = "";
  /** @type {string[]} */
  #latest = [];

  /** @param {Game} game @param {Entry[]} entries @param {boolean} areAll @param {number | null} ownSeat */
  add(game, entries, areAll, ownSeat) {
    /** @param {string} text */
    const paragraph = (text) => element("p", "", withPlayers(game, text));
    if (areAll) this.#clear();
    for (const { round, phase, seat, sentences } of entries) {
      const title = _("Round {round} · {phase}", { round, phase });
      if (seat === ownSeat || ownSeat === null) this.#age();
      const said = sentences.map(paragraph);
      this.#list.append(element("li", "fresh", title !== this.#title && element("h3", "label", title), said));
      if (!areAll) announce(said.map(({ textContent }) => textContent).join(" "));
      this.#title = title;
      this.#latest = [...this.#latest, ...sentences].slice(-LATEST);
    }
    while (this.#list.children.length > ENTRIES_KEPT) this.#list.children[0].remove();
    fill(byId("latest"), this.#latest.map(paragraph));
  }

  #clear() {
    this.#list.replaceChildren();
    this.#title = "";
    this.#latest = [];
  }

  #age() {
    for (const entry of this.#list.querySelectorAll(".fresh")) entry.classList.remove("fresh");
  }
}
