// What the players say, and the server's notices among it.

/** @import { Connection } from "../connection.js" */
/** @import { ChatLine } from "../types.js" */
import { byId, element, emblem, the } from "../../table/pieces.js";
import { tableId } from "../addresses.js";
import { followEnd, onAction, onSubmit } from "../controls.js";
import { keepKeys, recall } from "../memory.js";

const LINES_KEPT = 200;

/** @param {ChatLine} line */
function drawLine({ name, seat, text }) {
  if (name === null) return element("li", "soft remark", text);
  const speaker = element("b", "seat", seat !== null && emblem(seat), element("bdi", "", name));
  return element("li", "", speaker, " ", element("bdi", "", text));
}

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
    new IntersectionObserver(([{ isIntersecting }]) => {
      this.#isInSight = isIntersecting;
      this.#count(0);
    }).observe(this.#list);
  }

  /** @param {HTMLElement} place */
  moveTo(place) {
    if (byId("chat").parentNode === place) return;
    place.append(byId("chat"));
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /** @param {ChatLine[]} lines @param {boolean} areAll */
  add(lines, areAll) {
    if (areAll) this.#list.replaceChildren();
    for (const line of lines) this.#append(line);
    while (this.#list.children.length > LINES_KEPT) this.#list.children[0].remove();
    this.#count(areAll ? 0 : lines.length);
  }

  /** A notice that comes again at once, as for one hint after another, is counted. @param {ChatLine} line */
  #append(line) {
    const last = this.#list.lastElementChild;
    if (line.name === null && last?.matches(".remark") && last.textContent === line.text) {
      last.setAttribute("data-times", `${Number(last.getAttribute("data-times") ?? 1) + 1}`);
    } else {
      this.#list.append(drawLine(line));
    }
  }

  /** @param {number} more */
  #count(more) {
    this.#unread = this.#isInSight ? 0 : this.#unread + more;
    byId("unread").textContent = `${this.#unread || ""}`;
  }
}
