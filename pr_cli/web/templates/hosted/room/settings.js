// The settings of a table, such as its timer, which its maker may change.

/** @import { Connection } from "../connection.js" */
/** @import { Table, You } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId, the } from "../../table/pieces.js";
import { onAction } from "../controls.js";

/**
 * Select `seconds` in the menu `name`, first adding an option for that value if it has none.
 * @param {string} name @param {number} seconds
 */
function showSeconds(name, seconds) {
  const menu = the(`#settings [name=${name}]`, HTMLSelectElement);
  if (![...menu.options].some(({ value }) => Number(value) === seconds)) {
    menu.add(new Option(_("{count} s", { count: seconds }), `${seconds}`));
  }
  menu.value = `${seconds}`;
}

/**
 * The settings' fields. A change is sent at once, unless a key such as an arrow made it in a menu.
 * The user may then only be passing that value, so it waits for the button "Apply".
 */
export class Settings {
  #fields = the("#settings", HTMLFieldSetElement);
  /** @type {Record<string, number>} */
  #unsent = {};

  /** @param {Connection} connection */
  constructor(connection) {
    let isByKey = false;
    this.#fields.addEventListener("keydown", ({ key }) => (isByKey = key !== "Enter" && key !== " "));
    this.#fields.addEventListener("pointerdown", () => (isByKey = false));
    this.#fields.addEventListener("change", ({ target: field }) => {
      if (field instanceof HTMLInputElement) connection.request("set", { [field.name]: field.checked });
      if (!(field instanceof HTMLSelectElement)) return;
      this.#unsent[field.name] = Number(field.value);
      if (isByKey) byId("apply").hidden = false;
      else connection.request("set", this.#unsent);
    });
    onAction("apply", () => connection.request("set", this.#unsent));
  }

  /**
   * Show the settings of `table` in place of any unsent ones. Only its maker can change them.
   * @param {Table} table @param {You} you
   */
  show({ status, listed, help, timer, pace }, you) {
    this.#unsent = {};
    this.#fields.disabled = !you.maker || status === "over";
    byId("apply").hidden = true;
    the("#settings [name=listed]", HTMLInputElement).checked = listed;
    Object.assign(the("#settings [name=help]", HTMLInputElement), { checked: help, disabled: status !== "waiting" });
    showSeconds("timer", timer);
    showSeconds("pace", pace);
  }
}
