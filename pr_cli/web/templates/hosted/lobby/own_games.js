// The lobby's list "My games", which has the tables that this browser has a key to.

/** @import { Connection } from "../connection.js" */
/** @import { OwnGame } from "../types.js" */
import { byId, fill } from "../../table/pieces.js";
import { onAction } from "../controls.js";
import { keepKeys, keysOf, knownTables } from "../memory.js";
import { drawOwnGame, isOwnTurn } from "./rows.js";

const MAX_ASKED = 50; // tables in one request
const FINISHED_SHOWN = 3; // until the visitor asks for the older ones
const REFRESH_INTERVAL = 4000; // milliseconds

/**
 * Compare two games for sorting: first those that wait for the visitor, then the other unfinished
 * ones, and last the finished ones, each with the latest first.
 * @param {OwnGame} one @param {OwnGame} other
 */
function byUrgency(one, other) {
  /** @param {OwnGame} game */
  const group = (game) => (isOwnTurn(game) ? 0 : game.result ? 2 : 1);
  return group(one) - group(other) || other.changed - one.changed;
}

/**
 * The list of the visitor's own games. It keeps itself up to date while the page is visible.
 *
 * A table that the host does not know is left out, but its keys are kept, since the host may only
 * have been started with another folder.
 */
export class OwnGames {
  /** @type {Map<string, OwnGame>} */
  #games = new Map();
  #showsAll = false;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    onAction("older-games", () => {
      this.#showsAll = true;
      this.#show();
    });
    setInterval(() => document.hidden || this.#ask(this.#tablesToFollow()), REFRESH_INTERVAL);
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  /** Ask the host about every table that this browser has a key to, and show the answer. */
  refresh() {
    return this.#ask(knownTables().map(([id]) => id));
  }

  /**
   * Ask the host about the tables `ids`, and about any rematches of them that are new to us.
   * @param {string[]} ids
   */
  async #ask(ids) {
    const unasked = [...ids];
    while (unasked.length && this.#connection.isOpen) {
      const tables = unasked.splice(0, MAX_ASKED).map((id) => ({ id, key: keysOf(id).key }));
      const games = (await this.#connection.request("games", { tables }))?.games;
      if (!games) break;
      for (const { id } of tables) this.#games.delete(id);
      for (const game of games.toSorted(byUrgency).reverse()) unasked.push(...this.#take(game));
    }
    this.#show();
  }

  /**
   * Take in `game`. If it has a rematch that this browser has no keys to yet, give that the same
   * keys, and return its id in a list.
   * @param {OwnGame} game
   */
  #take(game) {
    const { key, maker } = keysOf(game.id);
    if (game.status !== "waiting" || game.seat !== null || maker) this.#games.set(game.id, game);
    keepKeys(game.id, { isOver: game.status === "over" });
    if (!game.rematch || new Map(knownTables()).has(game.rematch)) return [];
    keepKeys(game.rematch, { key, maker });
    return [game.rematch];
  }

  /** Return the ids of the unfinished tables, and of those on the screen, which may get a rematch. */
  #tablesToFollow() {
    const shown = new Set(this.#shownGames().map(({ id }) => id));
    return knownTables().flatMap(([id, { isOver }]) => (!isOver || shown.has(id) ? [id] : []));
  }

  /** Return the games to show, in their order. */
  #shownGames() {
    const games = [...this.#games.values()].sort(byUrgency);
    return this.#showsAll ? games : games.slice(0, games.filter(({ result }) => !result).length + FINISHED_SHOWN);
  }

  #show() {
    const shown = this.#shownGames();
    fill(byId("own-games"), shown.map(drawOwnGame));
    byId("older-games").hidden = shown.length === this.#games.size;
    byId("to-practice").hidden = !shown.some(({ result, seat }) => result && seat !== null);
    byId("own").hidden = shown.length === 0 && byId("no-key").hidden;
  }
}
