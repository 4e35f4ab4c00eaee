// A player's arrangement of workers in the mayor phase, before they confirm it.
//
// This only tracks who stands where, and knows no rule. The server says what an arrangement would
// produce, and whether it is legal.

/** @import { Game, Player, Worker } from "../../table/types.js" */
/** @import { ToPlace, Workers } from "./types.js" */
import { _ } from "../../common/messages.js";
import { circle, element, withData, workersOn } from "../../table/pieces.js";

const SAN_JUAN = "san-juan";

/**
 * A space for one worker: a circle on a tile or building, or a spot in San Juan. It `isFixed` if
 * the server has already placed its worker.
 * @typedef {{ place: string, worker: Worker, isFixed: boolean }} Slot
 */

/**
 * Return how many of `workers` are on `place`.
 * @param {Workers} workers @param {string} place
 */
const countOn = ({ colonists, nobles }, place) => (colonists[place] ?? 0) + (nobles[place] ?? 0);

/** An arrangement of one player's workers, as a numbered list of slots. */
export class Placement {
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Worker} the sort of worker that a tap places, if both sorts are waiting */
  #chosen = "colonist";
  /** The tile or building that a worker was last put on or lifted from. The turn bar explains it. */
  lastPlace = SAN_JUAN;
  #game;
  #player;
  #given;

  /** @param {Game} game @param {Player} player @param {ToPlace} given */
  constructor(game, player, given) {
    this.#game = game;
    this.#player = player;
    this.#given = given;
    this.reset();
  }

  /**
   * Arrange the slots as in `workers`, by default as they were when the question was asked. San
   * Juan gets a slot for every worker that may be moved, so that all can be lifted at once.
   * @param {Workers} workers
   */
  reset(workers = this.#given.start) {
    const { tiles, buildings } = this.#game;
    /** @param {string} place @param {number} circles */
    const slotsOf = (place, circles) =>
      workersOn(workers, place, circles).map((worker, at) => ({
        place,
        worker,
        isFixed: place !== SAN_JUAN && at < countOn(this.#given.fixed, place),
      }));
    this.#slots = [
      ...tiles.flatMap(({ id, circles }) => slotsOf(id, circles * (this.#player.island[id] ?? 0))),
      ...this.#player.city.flatMap((id) => slotsOf(id, buildings[id].circles)),
      ...slotsOf(SAN_JUAN, countOn(this.#given.fixed, SAN_JUAN)),
    ];
  }

  /**
   * Start again, and put the workers where the `place` moves in `moves` say.
   * @param {string[]} moves
   */
  follow(moves) {
    this.reset(this.#given.fixed);
    for (const words of moves.map((move) => move.split(" "))) {
      const worker = words.includes("noble") ? "noble" : "colonist";
      this.swap(this.#find(SAN_JUAN, worker), this.#find(words[words.length - 1], "empty"));
    }
    this.lastPlace = SAN_JUAN;
  }

  /** Return the `place` moves that make this arrangement. */
  moves() {
    return this.#slots
      .filter(({ place, worker, isFixed }) => place !== SAN_JUAN && worker !== "empty" && !isFixed)
      .map(({ place, worker }) => (worker === "noble" ? `place noble ${place}` : `place ${place}`));
  }

  /**
   * Return the number of the first slot at `place` that holds `worker`, or -1.
   * @param {string} place @param {Worker} worker
   */
  #find(place, worker) {
    return this.#slots.findIndex((slot) => slot.place === place && slot.worker === worker);
  }

  /** Return the slot of the worker in San Juan that a tap would place, or -1 if none is waiting. */
  #next() {
    const sorts = /** @type {Worker[]} */ ([this.#chosen, "colonist", "noble"]);
    return sorts.map((sort) => this.#find(SAN_JUAN, sort)).find((at) => at >= 0) ?? -1;
  }

  /**
   * Exchange what the slots `from` and `to` hold, unless either is fixed or does not exist.
   * @param {number} from @param {number} to
   */
  swap(from, to) {
    const [one, other] = [this.#slots[from], this.#slots[to]];
    if (!one || !other || one.isFixed || other.isFixed) return;
    [one.worker, other.worker] = [other.worker, one.worker];
    if (other.place === SAN_JUAN) this.#chosen = other.worker;
    this.lastPlace = other.place === SAN_JUAN ? one.place : other.place;
  }

  /**
   * Handle a tap on the slot `at`. In San Juan, that chooses which sort of worker to place next.
   * Elsewhere it sends the worker there to San Juan, or fills an empty circle from San Juan. Return
   * false if the circle is empty and no worker is waiting.
   * @param {number} at
   */
  tap(at) {
    const { place, worker } = this.#slots[at];
    if (place === SAN_JUAN) this.#chosen = worker;
    else if (worker !== "empty") this.swap(at, this.#find(SAN_JUAN, "empty"));
    else if (this.#next() >= 0) this.swap(this.#next(), at);
    else return false;
    return true;
  }

  /**
   * Turn the circle `node` into the button for the slot `at`, and return it.
   * @param {HTMLElement} node @param {number} at
   */
  #drawSlot(node, at) {
    const { place, worker } = this.#slots[at];
    const name = place === SAN_JUAN ? "San Juan" : this.#game.things[place];
    node.className = `circle slot ${worker}`;
    Object.assign(node, { role: "button", tabIndex: 0, ariaLabel: `${name}: ${this.#game.things[worker]}` });
    if (place === SAN_JUAN) node.ariaPressed = `${at === this.#next()}`;
    return withData(node, { slot: at });
  }

  /**
   * Show this arrangement on `board`, which has just been drawn, and make each circle a button.
   * @param {HTMLElement} board
   */
  drawOn(board) {
    board.classList.add("placing");
    for (const button of board.querySelectorAll("button")) {
      button.replaceWith(withData(element("div", button.className, [...button.children]), { ...button.dataset }));
    }
    for (const node of board.querySelectorAll(".changed")) node.classList.remove("changed");
    for (const tile of board.querySelectorAll(".tile")) for (const name of ["role", "aria-label", "title"]) tile.removeAttribute(name);
    /** @type {Record<string, HTMLElement[]>} */
    const circles = {};
    const waiting = this.#slots.map(({ place, worker }, at) => {
      if (place === SAN_JUAN) return worker !== "empty" && this.#drawSlot(circle(worker), at);
      circles[place] ??= /** @type {HTMLElement[]} */ ([...board.querySelectorAll(`[data-place="${place}"] .circle`)]);
      const node = circles[place].shift();
      if (node) this.#drawSlot(node, at);
      return false;
    });
    const free = this.#find(SAN_JUAN, "empty");
    const nobody = !waiting.some(Boolean) && element("span", "soft", _("no one is waiting"));
    const town = withData(element("div", "row town", element("span", "label", "San Juan"), waiting, nobody), { free });
    board.querySelector(".town")?.replaceWith(town);
  }
}
