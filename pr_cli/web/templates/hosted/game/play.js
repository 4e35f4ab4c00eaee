// The game screen's controller. It keeps the server's latest game message, has the other modules of
// this folder draw it, and sends the player's moves.

/** @import { Requester } from "../connection.js" */
/** @import { Table, You } from "../types.js" */
/** @import { GameMessage, Hint, Shown } from "./types.js" */
import { byId, differs, fill } from "../../table/pieces.js";
import { goToTable } from "../addresses.js";
import { Alerts } from "./alerts.js";
import { showBoard } from "./board.js";
import { closeCard } from "./card.js";
import { onAction } from "../controls.js";
import { Guide } from "../guide/guide.js";
import { announce } from "../notices.js";
import { Placing } from "./placing.js";
import { watchThings } from "./pointing.js";
import { catchQuickClicks } from "../quick_clicks.js";
import { drawResult } from "./result.js";
import { isInMarket, leadTo, offerWayBack, revealAdvised, watchScrolling } from "./scrolling.js";
import { Story } from "./story.js";
import { showHint, showTurn, startClock } from "./turn.js";

/** The game as one player or watcher has it on their screen. */
export class Play {
  /** @type {{ table: Table, you: You } | null} */
  #room = null;
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Hint | "thinking" | null} */
  #hint = null;
  /** @type {string[] | null} the moves that wait for the answer to a move, or null if none is unanswered */
  #queued = null;
  #frame = 0;
  #guide = new Guide(() => this.#shown && leadTo(this.#shown, null));
  #alerts = new Alerts();
  #story;
  #placing;
  #connection;

  /** @param {Requester} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#story = new Story(connection);
    this.#placing = new Placing(
      (type, fields) => connection.request(type, fields),
      (moves) => this.#send("move", { move: moves }),
      () => this.#show(),
    );
    watchThings(() => this.#shown, (move) => this.#play(move));
    watchScrolling();
    onAction("move", (move) => this.#play(move));
    onAction("hint", () => this.#askHint());
    onAction("follow", (choice) => this.#follow(Number(choice)));
    onAction("undo", () => this.#queued || this.#send("undo"));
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
    const [seat, oldPlacement] = [this.#room?.you.seat ?? null, this.#placing.placement];
    const isAnswered = this.#placing.update(this.#shown, seat);
    const { placement } = this.#placing;
    if (isNew) this.#setHint(null);
    if (isNew && (asked || old?.asked)) closeCard();
    this.#story.show(game, message, seat);
    this.#guide.show(game, message);
    startClock(message.seconds_left);
    const concernsPlayer = asked || old?.asked || message.result || placement !== oldPlacement;
    if (concernsPlayer || fresh) this.#show();
    else this.#frame ||= requestAnimationFrame(() => this.#show()); // others may move several times in one frame
    if (isNew && (asked || message.result)) announce(byId("task").textContent);
    if (isNew && concernsPlayer) leadTo(this.#shown, old);
    offerWayBack();
    this.#alerts.setTask(asked && !isAnswered ? asked.task : null);
  }

  /** Redraw the table, the turn bar and the result. */
  #show() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#shown || !this.#room) return;
    const [{ game, result, question }, { table, you }] = [this.#shown, this.#room];
    const hinted = this.#hint === "thinking" ? undefined : this.#hint?.choices[0]?.moves[0];
    this.#shown.advised = hinted ?? this.#shown.guide?.tip?.move ?? undefined;
    showBoard(this.#shown, table, you.seat, this.#placing);
    showTurn(this.#shown, table, you, this.#placing);
    fill(byId("result"), result ? drawResult(game, result, table, you) : []);
    byId("game").classList.toggle("in-market", isInMarket(this.#shown));
    byId("game").dataset.question = `${question}`;
  }

  /**
   * Send a request of this `type`, with the number of the question that is shown.
   * @param {string} type @param {object} fields
   */
  #ask(type, fields = {}) {
    return this.#connection.request(type, { question: this.#shown?.question, ...fields });
  }

  /**
   * Send a request of this `type` that changes the game, and then any moves that were queued while
   * it was unanswered, for as long as those are offered.
   * @param {"move" | "undo"} type @param {object} fields
   */
  async #send(type, fields = {}) {
    const queued = (this.#queued = /** @type {string[]} */ ([]));
    closeCard();
    catchQuickClicks();
    byId("turn").ariaBusy = "true";
    let done = await this.#ask(type, fields);
    while (done && this.#repeats(queued[0])) done = await this.#ask("move", { move: queued.shift() });
    byId("turn").ariaBusy = "false";
    this.#queued = null;
  }

  /**
   * Return whether `move` is offered now, as one that a player may make several times in a row.
   * @param {string | undefined} move
   */
  #repeats(move) {
    return Boolean(this.#shown?.asked?.offers.some((offer) => offer.move === move && offer.repeats));
  }

  /**
   * Play `move`. While an earlier move is unanswered, a move that repeats is queued and any other is
   * dropped, since the player has not seen the question that it would answer.
   * @param {string} move
   */
  #play(move) {
    const repeats = this.#repeats(move);
    if (!this.#queued) this.#send("move", { move });
    else if (repeats) this.#queued.push(move);
    if (repeats) catchQuickClicks(() => this.#repeats(move) && this.#play(move));
  }

  /** @param {Hint | "thinking" | null} hint */
  #setHint(hint) {
    this.#hint = hint;
    if (this.#shown) showHint(this.#shown.game, hint);
  }

  /** Ask the server for a hint and show it, or hide the hint if one is already shown. */
  async #askHint() {
    const question = this.#shown?.question;
    if (this.#hint === "thinking" || !this.#shown?.asked) return;
    this.#setHint(this.#hint ? null : "thinking");
    this.#show();
    if (!this.#hint) return;
    const done = await this.#ask("hint");
    if (question !== this.#shown?.question) return;
    this.#setHint(done && { choices: done.choices ?? [], reasons: done.reasons ?? [] });
    this.#show();
    revealAdvised();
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
    if (!this.#placing.placement) return this.#play(moves[0]);
    this.#setHint(null);
    this.#placing.follow(moves);
  }
}
