// Where the workers are to go, while the player is still making up their mind. It only keeps count:
// the server says what a placement makes, and whether it will do.

/** @import { Game, Player, Worker } from "../../table/types.js" */
/** @import { Question, Workers } from "../types.js" */
import { _ } from "../../common/messages.js";
import { circle, element, withData, workersOn } from "../../table/pieces.js";

const SAN_JUAN = "san-juan";

/**
 * A circle, or a worker's spot in San Juan.
 * @typedef {{ place: string, worker: Worker, isFixed: boolean }} Slot
 */

/** @param {Workers} workers @param {string} place */
const countOn = ({ colonists, nobles }, place) => (colonists[place] ?? 0) + (nobles[place] ?? 0);

export class Placement {
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Worker} the sort that a tap places, if both wait */
  #chosen = "colonist";
  /** Where a worker last went to or came from, whose effect the player may want to read. */
  lastPlace = SAN_JUAN;
  #game;
  #player;
  #given;

  /** @param {Game} game @param {Player} player @param {NonNullable<Question["placing"]>} given */
  constructor(game, player, given) {
    this.#game = game;
    this.#player = player;
    this.#given = given;
    this.reset();
  }

  /** San Juan has a spot for every worker that may move. @param {Workers} workers */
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

  /** Starts again, with the workers where the moves put them. @param {string[]} moves */
  follow(moves) {
    this.reset(this.#given.fixed);
    for (const words of moves.map((move) => move.split(" "))) {
      const worker = words.includes("noble") ? "noble" : "colonist";
      this.shift(this.#find(SAN_JUAN, worker), this.#find(words[words.length - 1], "empty"));
    }
  }

  moves() {
    return this.#slots
      .filter(({ place, worker, isFixed }) => place !== SAN_JUAN && worker !== "empty" && !isFixed)
      .map(({ place, worker }) => (worker === "noble" ? `place noble ${place}` : `place ${place}`));
  }

  /** @param {string} place @param {Worker} worker */
  #find(place, worker) {
    return this.#slots.findIndex((slot) => slot.place === place && slot.worker === worker);
  }

  /** The worker in San Juan that a tap would place. */
  #next() {
    const sorts = /** @type {Worker[]} */ ([this.#chosen, "colonist", "noble"]);
    return sorts.map((sort) => this.#find(SAN_JUAN, sort)).find((at) => at >= 0) ?? -1;
  }

  /** Two slots change what they hold. @param {number} from @param {number} to */
  shift(from, to) {
    const [one, other] = [this.#slots[from], this.#slots[to]];
    if (!one || !other || one.isFixed || other.isFixed) return;
    [one.worker, other.worker] = [other.worker, one.worker];
    if (other.place === SAN_JUAN) this.#chosen = other.worker;
    this.lastPlace = other.place === SAN_JUAN ? one.place : other.place;
  }

  /**
   * Lifts the worker there, or else places one. False if there is no one to place.
   * @param {number} at
   */
  tap(at) {
    const { place, worker } = this.#slots[at];
    if (place === SAN_JUAN) this.#chosen = worker;
    else if (worker !== "empty") this.shift(at, this.#find(SAN_JUAN, "empty"));
    else if (this.#next() >= 0) this.shift(this.#next(), at);
    else return false;
    return true;
  }

  /** @param {HTMLElement} node @param {number} at */
  #drawSlot(node, at) {
    const { place, worker } = this.#slots[at];
    const name = place === SAN_JUAN ? "San Juan" : this.#game.things[place];
    node.className = `circle slot ${worker}`;
    Object.assign(node, { role: "button", tabIndex: 0, ariaLabel: `${name}: ${this.#game.things[worker]}` });
    if (place === SAN_JUAN) node.ariaPressed = `${at === this.#next()}`;
    return withData(node, { slot: at });
  }

  /** Makes a control of each circle of a board that has just been drawn. @param {HTMLElement} board */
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
