// The game screen's controller. It keeps the server's latest game message, has the other modules of
// this folder draw it, and sends the player's moves.

/** @import { Connection } from "../connection.js" */
/** @import { GameMessage, Hint, Preview, Shown, Table, You } from "../types.js" */
import { byId, differs, fill } from "../../table/pieces.js";
import { goToTable } from "../addresses.js";
import { showBoard } from "./board.js";
import { closeCard } from "./card.js";
import { capitalized, onAction } from "../controls.js";
import { watchWorkers } from "./dragging.js";
import { Guide } from "../guide/guide.js";
import { announce, notify } from "../notices.js";
import { Placement } from "./placement.js";
import { watchThings } from "./pointing.js";
import { drawResult } from "./result.js";
import { leadTo, lookAtBoard, watchBars } from "./scrolling.js";
import { Story } from "./story.js";
import { showHint, showTurn, startClock } from "./turn.js";

/** The game as one player or watcher has it on their screen. */
export class Play {
  /** @type {{ table: Table, you: You } | null} */
  #room = null;
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Placement | null} */
  #placement = null;
  /** @type {Preview | null} */
  #preview = null;
  #isPreviewing = false;
  /** @type {Hint | "thinking" | null} */
  #hint = null;
  #frame = 0;
  #guide = new Guide();
  #story;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#story = new Story(connection);
    watchThings(() => this.#shown, (move) => this.#play(move));
    watchWorkers(() => this.#placement, () => this.#onPlacing());
    watchBars();
    onAction("move", (move) => this.#play(move));
    onAction("confirm", () => this.#confirm());
    onAction("reset", () => {
      this.#placement?.reset();
      this.#onPlacing();
    });
    onAction("hint", () => this.#askHint());
    onAction("follow", (choice) => this.#follow(Number(choice)));
    onAction("undo", () => this.#ask("undo"));
    onAction("look", lookAtBoard);
    onAction("rematch", async () => {
      const done = await connection.request("rematch");
      if (done) goToTable(done);
    });
  }

  /**
   * Redraw for a new `table` message, which says who sits where and who `you` are.
   * @param {Table} table @param {You} you
   */
  setTable(table, you) {
    this.#room = { table, you };
    this.#show();
  }

  /**
   * Take in a new game `message`, and show it.
   *
   * After a lost connection the server repeats its question. A placement in progress and a hint are
   * then kept.
   * @param {GameMessage} message
   */
  onGame(message) {
    const old = this.#shown;
    const game = message.components ?? old?.game;
    if (!game) return;
    const { asked, table, fresh } = message;
    const isNew = message.question !== old?.question || differs(asked, old.asked);
    this.#shown = { ...message, game, before: fresh || !old ? table : old.table };
    if (isNew) {
      this.#placement = asked?.placing ? new Placement(game, table.players[table.deciding], asked.placing) : null;
      this.#preview = null;
      this.#setHint(null);
      if (asked || old?.asked) closeCard();
    }
    this.#story.show(game, message, this.#room?.you.seat ?? null);
    this.#guide.show(game, message);
    startClock(message.seconds_left);
    if (asked || old?.asked || message.result || fresh) this.#onPlacing();
    else this.#frame ||= requestAnimationFrame(() => this.#show()); // others may move several times in one frame
    if (isNew && (asked || message.result)) announce(byId("task").textContent);
    if (isNew && (asked || old?.asked || message.result)) leadTo(this.#shown, old);
  }

  /** Redraw the table, the turn bar and the result. */
  #show() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#shown || !this.#room) return;
    const [{ game, result, question }, { table, you }] = [this.#shown, this.#room];
    const advised = this.#hint === "thinking" ? undefined : this.#hint?.choices[0]?.moves[0];
    showBoard(this.#shown, table, you.seat, this.#placement, advised ?? this.#shown.guide?.tip?.move ?? undefined);
    showTurn(this.#shown, you, this.#placement?.lastPlace, this.#preview);
    fill(byId("result"), result ? drawResult(game, result, table, you) : []);
    byId("game").dataset.question = `${question}`;
  }

  /**
   * Send a request of this `type`, with the number of the question that is shown.
   * @param {string} type @param {object} fields
   */
  #ask(type, fields = {}) {
    return this.#connection.request(type, { question: this.#shown?.question, ...fields });
  }

  /** @param {string | string[]} move */
  #play(move) {
    closeCard();
    return this.#ask("move", { move });
  }

  /**
   * Redraw, and if workers are being placed, ask the server what their arrangement would produce.
   *
   * Only one such request is under way at a time. If the arrangement changes in the meantime, the
   * answer is dropped and the request is made again.
   */
  async #onPlacing() {
    this.#show();
    const placement = this.#placement;
    if (!placement || this.#isPreviewing) return;
    const moves = placement.moves();
    this.#isPreviewing = true;
    const done = await this.#ask("preview", { moves });
    this.#isPreviewing = false;
    if (placement !== this.#placement || differs(moves, placement.moves())) return void this.#onPlacing();
    this.#preview = done?.preview ?? null;
    this.#show();
  }

  /**
   * Play the placement, if the server's preview finds nothing wrong with it. Sent unchecked, an
   * incomplete placement would be played as far as it goes.
   */
  async #confirm() {
    const placement = this.#placement;
    const moves = placement?.moves();
    const preview = moves && (await this.#ask("preview", { moves }))?.preview;
    if (!preview || placement !== this.#placement) return;
    if (preview.why_not) notify(`${capitalized(preview.why_not)}.`);
    else this.#play(moves);
  }

  /** @param {Hint | "thinking" | null} hint */
  #setHint(hint) {
    this.#hint = hint;
    if (this.#shown) showHint(this.#shown.game, hint);
  }

  /** Ask the server for a hint and show it, or hide the hint if one is already shown. */
  async #askHint() {
    const question = this.#shown?.question;
    if (this.#hint === "thinking") return;
    this.#setHint(this.#hint ? null : "thinking");
    this.#show();
    if (!this.#hint) return;
    const done = await this.#ask("hint");
    if (question !== this.#shown?.question) return;
    this.#setHint(done && { choices: done.choices ?? [], reasons: done.reasons ?? [] });
    this.#show();
    announce(byId("hint").innerText);
  }

  /**
   * Play the hint's choice with the index `choice`. A placement is only arranged, for the player to
   * confirm.
   * @param {number} choice
   */
  #follow(choice) {
    if (!this.#hint || this.#hint === "thinking") return;
    const { moves } = this.#hint.choices[choice];
    if (!this.#placement) return void this.#play(moves);
    this.#placement.follow(moves);
    this.#setHint(null);
    this.#onPlacing();
  }
}
