// The WebSocket to the server. It matches answers to requests, pings to notice a dead connection,
// and reconnects by itself.

/** @import { Done, News } from "./types.js" */
import { _ } from "../common/messages.js";
import { language } from "./addresses.js";
import { notify, warn } from "./notices.js";

const PROTOCOL = 1;
// In milliseconds.
const PING_INTERVAL = 25_000; // shorter than the 30 s of silence after which the server pings
const ANSWER_TIMEOUT = 1500; // after which the player is told that an answer is late
const SILENCE_TIMEOUT = 10_000;
const FIRST_RETRY_DELAY = 250;
const MAX_RETRY_DELAY = 5000;

/**
 * @typedef {object} Listener
 * @property {() => object} keys returns the keys to send in `hello`
 * @property {(news: News) => void} onNews gets each message that is not the answer to a request
 * @property {(code: string, message: string) => void} onClosed called if the server ends the connection for good
 */

/** @typedef {Pick<Connection, "request">} Requester anything that sends requests as a connection does */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (done: Done | null) => void>} */
  #waiting = new Map();
  /** @type {Set<number>} */
  #late = new Set();
  #lastId = 0;
  #retry = FIRST_RETRY_DELAY;
  #retryTimer = 0;
  #silenceTimer = 0;
  #isClosed = false;
  #url;
  #listener;

  /** @param {string} url @param {Listener} listener */
  constructor(url, listener) {
    this.#url = url.replace(/^http/, "ws");
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#ping(), PING_INTERVAL);
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Send a request of this `type` with `fields`, and return the server's answer.
   *
   * Return null if it is refused or the connection is lost. The player is told of that, unless the
   * request only answered an old question. A request is never sent a second time. If the answer is
   * late, a warning says so until it comes. A slow request may take its time, as long as
   * the ping that is sent after it is answered.
   * @param {string} type @param {object} fields @param {boolean} isSlow @returns {Promise<Done | null>}
   */
  async request(type, fields = {}, isSlow = type === "hint") {
    if (!this.isOpen) {
      notify(_("There is no connection. Try again in a moment."));
      return null;
    }
    const id = ++this.#lastId;
    this.#socket?.send(JSON.stringify({ ...fields, type, id }));
    this.#expectMessage();
    if (isSlow) this.#ping();
    const timer = isSlow ? 0 : setTimeout(() => this.#setLate(id, true), ANSWER_TIMEOUT);
    const done = await new Promise((resolve) => this.#waiting.set(id, resolve));
    clearTimeout(timer);
    this.#setLate(id, false);
    return done;
  }

  /** Connect again and send a new `hello`, for example after the keys have changed. */
  reopen() {
    this.#drop();
    if (!this.#isClosed) this.#open();
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    const hello = { type: "hello", protocol: PROTOCOL, client: "page", language };
    socket.onopen = () => socket.send(JSON.stringify({ ...hello, ...this.#listener.keys() }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reconnectLater();
    this.#expectMessage();
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    this.#retry = FIRST_RETRY_DELAY;
    warn("connection", "");
    if (message.type === "closed") {
      this.#isClosed = true;
      this.#drop();
      this.#listener.onClosed(message.code, message.message);
    } else if (message.type === "done" || message.type === "refused") {
      if (message.type === "refused" && message.code !== "stale") notify(message.message);
      this.#waiting.get(message.id)?.(message.type === "done" ? message : null);
      this.#waiting.delete(message.id);
    } else {
      this.#listener.onNews(message);
    }
  }

  /**
   * Note whether the answer to the request `id` `isLate`, and show a warning for as long as any is.
   * @param {number} id @param {boolean} isLate
   */
  #setLate(id, isLate) {
    if (isLate) this.#late.add(id);
    else this.#late.delete(id);
    warn("late", this.#late.size ? _("The host has not answered yet…") : "");
  }

  /** Treat the connection as lost unless some message arrives soon. */
  #expectMessage() {
    this.#silenceTimer ||= setTimeout(() => this.#reconnectLater(), SILENCE_TIMEOUT);
  }

  /**
   * Send a `ping` request. The WebSocket's own pings are of no use here: a script cannot see them.
   */
  #ping() {
    if (this.isOpen) this.request("ping");
  }

  /** Check the connection, or reconnect at once, when the tab or the network comes back. */
  #wake() {
    if (this.#socket) this.#ping();
    else this.reopen();
  }

  /** Close the socket, stop the timers, and resolve every waiting request with null. */
  #drop() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    for (const resolve of this.#waiting.values()) resolve(null);
    this.#waiting.clear();
  }

  /**
   * Tell the player that the connection is lost, and try again after a delay that doubles each
   * time. The delay is partly random, so that a restarted server does not get all clients at once.
   */
  #reconnectLater() {
    this.#drop();
    warn("connection", _("The connection is lost. Trying again…"));
    this.#retryTimer = setTimeout(() => this.#open(), this.#retry * (0.5 + Math.random() / 2));
    this.#retry = Math.min(2 * this.#retry, MAX_RETRY_DELAY);
  }
}
