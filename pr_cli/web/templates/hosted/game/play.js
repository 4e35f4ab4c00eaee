// The game from one seat: it keeps what the server last said, shows that, and sends the answers.

/** @import { Connection } from "../connection.js" */
/** @import { GameMessage, Hint, Preview, Shown, Table, You } from "../types.js" */
import { byId, differs, fill } from "../../table/pieces.js";
import { goToTable } from "../addresses.js";
import { showBoard } from "./board.js";
import { closeCard } from "./card.js";
import { capitalized, onAction } from "../controls.js";
import { watchWorkers } from "./dragging.js";
import { announce, notify } from "../notices.js";
import { Placement } from "./placement.js";
import { watchThings } from "./pointing.js";
import { drawResult } from "./result.js";
import { leadTo, lookAtBoard, watchBars } from "./scrolling.js";
import { Story } from "./story.js";
import { showHint, showTurn, startClock } from "./turn.js";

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
  #story = new Story();
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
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

  /** @param {Table} table @param {You} you */
  setTable(table, you) {
    this.#room = { table, you };
    this.#show();
  }

  /**
   * After a lost connection the same question comes again, and the workers stay as they were put.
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
    this.#story.add(game, message.story, fresh, this.#room?.you.seat ?? null);
    startClock(message.seconds_left);
    if (asked || old?.asked || message.result || fresh) this.#onPlacing();
    else this.#frame ||= requestAnimationFrame(() => this.#show()); // the moves of others may come in a rush
    if (isNew && (asked || message.result)) announce(byId("task").textContent);
    if (isNew && (asked || old?.asked || message.result)) leadTo(this.#shown, old);
  }

  #show() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#shown || !this.#room) return;
    const [{ game, result, question }, { table, you }] = [this.#shown, this.#room];
    const advised = this.#hint === "thinking" ? undefined : this.#hint?.choices[0]?.moves[0];
    showBoard(this.#shown, table, you.seat, this.#placement, advised);
    showTurn(this.#shown, you, this.#placement?.lastPlace, this.#preview);
    fill(byId("result"), result ? drawResult(game, result, table, you) : []);
    byId("game").dataset.question = `${question}`;
  }

  /** A request about the question that is shown. @param {string} type @param {object} fields */
  #ask(type, fields = {}) {
    return this.#connection.request(type, { question: this.#shown?.question, ...fields });
  }

  /** @param {string | string[]} move */
  #play(move) {
    closeCard();
    return this.#ask("move", { move });
  }

  /** One preview is on its way at a time, and the last is always of the placement as it is. */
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

  /** Part of a placement would be played as far as it goes, so the server is asked first. */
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

  /** Asking again puts a hint away. */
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

  /** @param {number} choice */
  #follow(choice) {
    if (!this.#hint || this.#hint === "thinking") return;
    const { moves } = this.#hint.choices[choice];
    if (!this.#placement) return void this.#play(moves);
    this.#placement.follow(moves);
    this.#setHint(null);
    this.#onPlacing();
  }
}
