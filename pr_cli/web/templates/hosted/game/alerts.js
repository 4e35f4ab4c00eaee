// Telling a player that their turn has come, by a sound and by a notification. The player's choice
// of these is remembered by their browser.

import { _ } from "../../common/messages.js";
import { the } from "../../table/pieces.js";
import { tableId } from "../addresses.js";
import { recall, remember } from "../memory.js";
import { notify } from "../notices.js";

const NOTES = [660, 880]; // hertz
const NOTE_LENGTH = 0.18; // seconds
const VOLUME = 0.15;
// A player who is looking at the page and has waited less than this many milliseconds gets no alert.
const SHORT_WAIT = 3000;

export class Alerts {
  #sound = the("#sound", HTMLInputElement);
  #notification = the("#notification", HTMLInputElement);
  /** @type {AudioContext | null} */
  #audio = null;
  /** @type {Notification | null} */
  #shown = null;
  /** @type {number | null} the time since which it has been another's turn */
  #waitingSince = null;

  constructor() {
    const canNotify = isSecureContext && "Notification" in window;
    this.#sound.checked = recall("sound") !== "off";
    this.#sound.addEventListener("change", () => {
      remember("sound", this.#sound.checked ? "on" : "off");
      this.#chime();
    });
    this.#notification.closest("label")?.toggleAttribute("hidden", !canNotify);
    this.#notification.checked = canNotify && Notification.permission === "granted" && recall("notification") !== "off";
    this.#notification.addEventListener("change", () => this.#onNotificationSet());
    // A browser lets a page make sounds only from the first click or key on.
    for (const type of ["click", "keydown"]) {
      addEventListener(type, () => (this.#audio ??= new AudioContext()).resume(), { capture: true });
    }
    addEventListener("focus", () => this.#shown?.close());
  }

  /**
   * Note that the player has this `task` now, or none if it is null. Alert them if they were waiting.
   * @param {string | null} task
   */
  setTask(task) {
    const since = this.#waitingSince;
    this.#waitingSince = task === null ? (since ?? Date.now()) : null;
    if (task === null) this.#shown?.close();
    if (task === null || since === null) return;
    if (!document.hasFocus() || Date.now() - since >= SHORT_WAIT) this.#chime();
    if (!document.hasFocus() && this.#notification.checked) this.#showNotification(task);
  }

  async #onNotificationSet() {
    remember("notification", this.#notification.checked ? "on" : "off");
    if (!this.#notification.checked || (await Notification.requestPermission()) === "granted") return;
    this.#notification.checked = false;
    notify(_("This browser does not allow notifications from this site."));
  }

  #chime() {
    const audio = this.#audio;
    if (!audio || !this.#sound.checked) return;
    NOTES.forEach((frequency, at) => {
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      const start = audio.currentTime + at * NOTE_LENGTH;
      const end = start + 2 * NOTE_LENGTH;
      volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    });
  }

  /** @param {string} task */
  #showNotification(task) {
    try {
      this.#shown = new Notification("Puerto Rico", { body: _("Your turn: {task}", { task }), tag: tableId });
      this.#shown.addEventListener("click", () => window.focus());
    } catch {
      // Browsers on phones take notifications only from a service worker.
    }
  }
}
