// The coach who warns of a costly move in a game against bots.
//
// While the coach is switched on, each move is sent for a `check` before it is played. So a move
// that the player takes back was never played, and has shown them nothing. The switch and a move
// that is held back are kept in the browser's storage, so that both survive a reload.

/** @import { Game } from "../../table/types.js" */
/** @import { Requester } from "../connection.js" */
/** @import { GameMessage } from "../game/types.js" */
/** @import { Done, You } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId } from "../../table/pieces.js";
import { tableId } from "../addresses.js";
import { button, onAction } from "../controls.js";
import { recall, remember } from "../memory.js";
import { hideVerdict, showVerdict, whileJudging } from "./verdict.js";

/** @typedef {{ question?: number, move?: string | string[] }} Answer the fields of a `move` request */

/** Make every checkbox for the coach show and change this browser's choice. */
export function offerCoach() {
  const boxes = [...document.querySelectorAll("input")].filter(({ name }) => name === "coach");
  const show = () => boxes.forEach((box) => (box.checked = recall("coach") === "on"));
  for (const box of boxes) box.addEventListener("change", () => remember("coach", box.checked ? "on" : "off"));
  addEventListener("storage", show);
  show();
}

/** A connection to a table on which the coach checks each move first. */
export class CoachedConnection {
  #mayCheck = false;
  /** @type {Game | undefined} */
  #game;
  /** @type {{ answer: Answer, decide?: (isPlayed: boolean) => void } | null} the move that is held back */
  #held = null;
  #connection;

  /** @param {Requester} connection */
  constructor(connection) {
    this.#connection = connection;
    onAction("take-back", () => this.#held?.decide?.(false));
    onAction("play-anyway", () => this.#held?.decide?.(true));
  }

  /** @param {You} you */
  setTable({ may_check: mayCheck }) {
    this.#mayCheck = mayCheck;
    byId("coach-switch").hidden = !mayCheck;
  }

  /**
   * Take in a game `message`. A move that is held back is dropped if the game has moved on, and is
   * checked again after a reload.
   * @param {GameMessage} message
   */
  onGame({ components, question, asked }) {
    this.#game = components ?? this.#game;
    const { table, ...answer } = JSON.parse(recall("held move") || "{}");
    if (this.#held) {
      if (this.#held.answer.question !== question) this.#held.decide?.(false);
    } else if (this.#isOn && asked && table === tableId && answer.question === question) {
      this.request("move", answer);
    }
  }

  /**
   * Send a request as `Connection.request` does. Return null for a move that the player takes back.
   * @param {string} type @param {Answer} fields @returns {Promise<Done | null>}
   */
  async request(type, fields = {}) {
    const isStopped = type === "move" && this.#isOn && (this.#held || !(await this.#passes(fields)));
    return isStopped ? null : this.#connection.request(type, fields);
  }

  get #isOn() {
    return this.#mayCheck && recall("coach") === "on";
  }

  /**
   * Return whether `answer` is to be played: the coach has no warning, or the player insists.
   * @param {Answer} answer
   */
  async #passes(answer) {
    const held = (this.#held = { answer });
    remember("held move", JSON.stringify({ table: tableId, ...answer }));
    const done = await whileJudging(this.#connection.request("check", answer, true));
    let passes = done !== null;
    if (done?.warning && this.#game) {
      const buttons = [button("play-anyway", "", "", _("Play it anyway")), button("take-back", "", "primary", _("Take it back"))];
      showVerdict(this.#game, done.warning, buttons);
      passes = await new Promise((decide) => Object.assign(held, { decide }));
      hideVerdict();
    }
    remember("held move", "");
    this.#held = null;
    return passes;
  }
}
