// The player's part in a mayor phase: arranging their workers by taps and drags, and confirming.
//
// A player may do both before their turn. The page then plays the placement when the turn comes.
// The arrangement is kept in the browser's storage, so that it survives a reload.

/** @import { Done } from "../types.js" */
/** @import { Load } from "./dragging.js" */
/** @import { Preview, Shown } from "./types.js" */
import { _ } from "../../common/messages.js";
import { byId, differs, targetOf } from "../../table/pieces.js";
import { tableId } from "../addresses.js";
import { capitalized, onAction } from "../controls.js";
import { watchDrags } from "./dragging.js";
import { recall, remember } from "../memory.js";
import { notify } from "../notices.js";
import { Placement } from "./placement.js";

const WORKER = ".slot:not(.empty)";
const PLACE = ".placing [data-place]";
const MAX_STORED = 20; // tables

/**
 * An arrangement as it is stored. `occasion` tells the mayor phase that it is for from any other.
 * @typedef {{ table: string, occasion: string, moves: string[], isConfirmed: boolean }} Stored
 */

/** @returns {Stored[]} */
const allStored = () => JSON.parse(recall("placements") || "[]");

/**
 * Return the number of the slot `node`, or -1 for none. For San Juan as a whole, return a free slot
 * there.
 * @param {Element | null | undefined} node
 */
const slotOf = (node) => (node instanceof HTMLElement ? Number(node.dataset.slot ?? node.dataset.free) : -1);

/**
 * Return the number of the slot that a pointer on `node` means, or -1 for none.
 *
 * Elsewhere on a tile or building than its circles, that is an empty circle if `wantsRoom` and an
 * occupied one if not. If there is no such circle, one of the other sort is taken.
 * @param {Element | null} node @param {boolean} wantsRoom
 */
function slotAt(node, wantsRoom) {
  const place = node?.closest(PLACE);
  const [room, worker] = [place?.querySelector(".slot.empty"), [...(place?.querySelectorAll(WORKER) ?? [])].at(-1)];
  return slotOf(node?.closest(".slot") ?? (wantsRoom ? (room ?? worker) : (worker ?? room)));
}

export class Placing {
  /** @type {Placement | null} null unless the player has workers to place in this phase */
  placement = null;
  /** @type {Preview | null} */
  preview = null;
  /** Whether the player has confirmed the arrangement ahead of their turn. */
  isConfirmed = false;
  #occasion = "";
  #isAsked = false;
  #isPreviewing = false;
  #request;
  #play;
  #redraw;

  /**
   * @param {(type: string, fields: object) => Promise<Done | null>} request sends a request
   * @param {(moves: string[]) => void} play @param {() => void} redraw
   */
  constructor(request, play, redraw) {
    this.#request = request;
    this.#play = play;
    this.#redraw = redraw;
    byId("game").addEventListener("click", (event) => this.#onTap(targetOf(event, "*")));
    watchDrags((pressed) => this.#pickUp(pressed));
    onAction("confirm", () => this.#confirm());
    onAction("reopen", () => this.#onChange());
    onAction("reset", () => {
      this.placement?.reset();
      this.#onChange();
    });
  }

  /**
   * Begin, keep or end the placement of the player in `seat`, as `shown` calls for. Return true if
   * their turn has come and the placement that they confirmed has been sent.
   * @param {Shown} shown @param {number | null} seat
   */
  update({ game, table, asked, early }, seat) {
    const given = asked?.placing ?? early;
    const occasion = given ? JSON.stringify([seat, table.round, given]) : "";
    this.#isAsked = Boolean(asked?.placing);
    if (occasion !== this.#occasion) {
      const stored = allStored().find((each) => each.table === tableId && each.occasion === occasion);
      this.#occasion = occasion;
      this.placement = given && seat !== null ? new Placement(game, table.players[seat], given) : null;
      this.preview = null;
      this.isConfirmed = stored?.isConfirmed ?? false;
      if (stored) this.placement?.follow(stored.moves);
      this.#store();
    }
    if (!this.preview) this.#askPreview();
    return this.#playIfDue();
  }

  /**
   * Arrange the workers as the `place` moves in `moves` say.
   * @param {string[]} moves
   */
  follow(moves) {
    this.placement?.follow(moves);
    this.#onChange();
  }

  /** @param {Element | null} node */
  #onTap(node) {
    const at = slotAt(node, document.querySelector(".town .slot") !== null);
    if (at < 0) return;
    if (this.placement?.tap(at)) this.#onChange();
    else notify(_("No one is waiting in San Juan. Lift a colonist first, or drag one here."));
  }

  /** @param {HTMLElement} pressed @returns {Load | null} */
  #pickUp(pressed) {
    const node = pressed.closest(WORKER) ?? pressed.closest(PLACE)?.querySelector(WORKER);
    if (!node) return null;
    const [placement, from] = [this.placement, slotOf(node)];
    /** @param {Element} under */
    const drop = (under) => {
      const town = under.closest("#hand .town");
      placement?.swap(from, town ? slotOf(town) : slotAt(under, true));
      this.#onChange();
    };
    return { node, targets: [...document.querySelectorAll(`${PLACE}:has(.slot.empty), #hand .town`)], drop };
  }

  #onChange() {
    this.isConfirmed = false;
    this.#store();
    this.#redraw();
    this.#askPreview();
  }

  /** Store the arrangement in place of this table's earlier one, or remove that if there is none. */
  #store() {
    const moves = this.placement?.moves();
    const own = moves ? [{ table: tableId, occasion: this.#occasion, moves, isConfirmed: this.isConfirmed }] : [];
    remember("placements", JSON.stringify([...own, ...allStored().filter(({ table }) => table !== tableId)].slice(0, MAX_STORED)));
  }

  /**
   * Return the server's preview of the present arrangement. Return null if there is no answer, and
   * undefined if the arrangement has changed in the meantime.
   */
  async #previewed() {
    const [placement, moves] = [this.placement, this.placement?.moves()];
    const done = await this.#request("preview", { moves });
    return placement === this.placement && !differs(moves, placement?.moves()) ? (done?.preview ?? null) : undefined;
  }

  /** Show what the arrangement would produce. Only one such request is under way at a time. */
  async #askPreview() {
    if (!this.placement || this.#isPreviewing) return;
    this.#isPreviewing = true;
    const preview = await this.#previewed();
    this.#isPreviewing = false;
    if (preview === undefined) return void this.#askPreview();
    this.preview = preview;
    this.#redraw();
  }

  /**
   * Confirm the arrangement, if the server's preview finds nothing wrong with it. Sent unchecked, an
   * incomplete placement would be played as far as it goes.
   */
  async #confirm() {
    const preview = this.placement && (await this.#previewed());
    if (!preview) return;
    if (preview.why_not) return notify(`${capitalized(preview.why_not)}.`);
    this.isConfirmed = true;
    this.#store();
    if (!this.#playIfDue()) this.#redraw();
  }

  /** Play the placement if it is confirmed and the player's turn has come. Return whether it was. */
  #playIfDue() {
    if (!this.placement || !this.isConfirmed || !this.#isAsked) return false;
    this.isConfirmed = false;
    this.#store();
    this.#play(this.placement.moves());
    return true;
  }
}
