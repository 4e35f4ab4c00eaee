// The socket to the server: requests with their answers, a beat, and finding the way back.

/** @import { Done, News } from "./types.js" */
import { _ } from "../common/messages.js";
import { language } from "./addresses.js";
import { notify, warn } from "./notices.js";

const PROTOCOL = 1;
// In milliseconds.
const BEAT = 25_000; // under the 30 s after which the socket would be pinged as well
const PATIENCE = 10_000;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 5000;

/**
 * @typedef {object} Listener
 * @property {() => object} keys what to say hello with
 * @property {(news: News) => void} onNews
 * @property {(code: string, message: string) => void} onClosed for good
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (done: Done | null) => void>} */
  #waiting = new Map();
  #lastId = 0;
  #retry = FIRST_RETRY;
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
    setInterval(() => this.#beat(), BEAT);
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /**
   * Gives null if it was refused or lost, which the player is then told. Nothing is sent twice.
   * @param {string} type @param {object} fields @returns {Promise<Done | null>}
   */
  async request(type, fields = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      notify(_("There is no connection. Try again in a moment."));
      return null;
    }
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...fields, type, id }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** Says hello anew, as with another key. */
  reopen() {
    this.#drop();
    if (!this.#isClosed) this.#open();
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    const hello = { type: "hello", protocol: PROTOCOL, client: "page", language };
    socket.onopen = () => socket.send(JSON.stringify({ ...hello, ...this.#listener.keys() }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#expectWord();
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    this.#retry = FIRST_RETRY;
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

  #expectWord() {
    this.#silenceTimer ||= setTimeout(() => this.#lose(), PATIENCE);
  }

  /** A script cannot see the socket's own pings. */
  #beat() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.request("ping");
    this.#expectWord();
  }

  #wake() {
    if (this.#socket) this.#beat();
    else this.reopen();
  }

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

  /** The wait is spread, so that a server that comes back is not met by everyone at once. */
  #lose() {
    this.#drop();
    warn("connection", _("The connection is lost. Trying again…"));
    this.#retryTimer = setTimeout(() => this.#open(), this.#retry * (0.5 + Math.random() / 2));
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY);
  }
}
