// A table's chat, which also shows the server's notices.

/** @import { Connection } from "../connection.js" */
/** @import { ChatLine } from "../types.js" */
import { byId, element, emblem, the } from "../../table/pieces.js";
import { tableId } from "../addresses.js";
import { followEnd, onAction, onSubmit } from "../controls.js";
import { keepKeys, recall } from "../memory.js";

const MAX_LINES = 200; // that people have said; as many notices are kept besides

/** @param {ChatLine} line */
function drawLine({ name, seat, text }) {
  if (name === null) return element("li", "soft remark", text);
  const speaker = element("b", "seat", seat !== null && emblem(seat), element("bdi", "", name));
  return element("li", "", speaker, " ", element("bdi", "", text));
}

/** The chat panel. It counts what people say while it is off the screen as unread. */
export class Chat {
  #list = followEnd(byId("lines"));
  #isInSight = false;
  #unread = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    const input = the("#say input", HTMLInputElement);
    onSubmit("say", async (field) => {
      const text = field("text");
      if (!text) return;
      input.value = "";
      const done = await connection.request("chat", { text, name: recall("name") });
      if (done) keepKeys(tableId, done); // "/join" takes a seat
      else input.value ||= text;
    });
    onAction("chat", () => byId("chat").scrollIntoView({ block: "end" }));
    new IntersectionObserver((changes) => {
      this.#isInSight = changes[changes.length - 1].isIntersecting;
      this.#addUnread(0);
    }).observe(this.#list);
  }

  /**
   * Move the panel into `place`, unless it is already there.
   * @param {HTMLElement} place
   */
  moveTo(place) {
    if (byId("chat").parentNode === place) return;
    place.append(byId("chat"));
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /**
   * Show the new `lines`. If `areAll`, they replace all earlier ones.
   * @param {ChatLine[]} lines @param {boolean} areAll
   */
  add(lines, areAll) {
    if (areAll) this.#list.replaceChildren();
    for (const line of lines) this.#append(line);
    for (const kind of [".remark", "li:not(.remark)"]) {
      for (const old of [...this.#list.querySelectorAll(kind)].slice(0, -MAX_LINES)) old.remove();
    }
    this.#addUnread(areAll ? 0 : lines.filter(({ name }) => name !== null).length);
  }

  /**
   * Add `line` to the list. A notice that repeats the previous line only raises a counter on it.
   * @param {ChatLine} line
   */
  #append(line) {
    const last = this.#list.lastElementChild;
    if (line.name === null && last?.matches(".remark") && last.textContent === line.text) {
      last.setAttribute("data-times", `${Number(last.getAttribute("data-times") ?? 1) + 1}`);
    } else {
      this.#list.append(drawLine(line));
    }
  }

  /**
   * Add `more` to the number of unread lines, or clear that number if the chat is visible.
   * @param {number} more
   */
  #addUnread(more) {
    this.#unread = this.#isInSight ? 0 : this.#unread + more;
    byId("unread").textContent = `${this.#unread || ""}`;
  }
}
