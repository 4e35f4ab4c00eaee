// The seats and settings of a table. They are shown as the waiting room before the game starts, and
// in a dialog afterwards.

/** @import { Connection } from "../connection.js" */
/** @import { Seat, Table, You } from "../types.js" */
import { _, ngettext } from "../../common/messages.js";
import { byId, element, emblem, fill, the, withData } from "../../table/pieces.js";
import { address, fragmentOf, tableId } from "../addresses.js";
import { button, onAction, onSubmit } from "../controls.js";
import { keepKeys, keysOf, remember } from "../memory.js";
import { notify } from "../notices.js";

/**
 * Return the badges for the seat of `holder`, such as "you" and "away".
 * @param {Seat} holder @param {boolean} isOwn
 */
function remarksOn({ name, bot, present, resigned }, isOwn) {
  const isAway = name !== null && !bot && !present;
  const remarks = [isOwn && _("you"), bot && _("bot"), resigned && _("resigned"), isAway && _("away")];
  return remarks.map((remark) => remark && element("span", "badge", remark));
}

/**
 * Return the menu with which the table's maker opens `seat` or gives it to a bot.
 * @param {number} seat
 */
function seatMenu(seat) {
  const menu = withData(element("select", "", the("#holders", HTMLTemplateElement).content.cloneNode(true)), { seat });
  menu.ariaLabel = _("Who sits in seat {seat}", { seat: seat + 1 });
  return menu;
}

/** @param {Table} table @param {You} you @param {number} seat */
function drawSeat({ status, seats }, you, seat) {
  const holder = seats[seat];
  const [isOpen, isOwn] = [holder.name === null, you.seat === seat];
  const isAbsent = !holder.resigned && (holder.bot !== null || !holder.present);
  const isFree = status === "waiting" ? !isOwn : status === "playing" && isAbsent;
  return element(
    "li",
    "row",
    emblem(seat),
    element("bdi", isOpen && "soft", holder.name ?? _("open seat")),
    remarksOn(holder, isOwn),
    isOwn && status === "waiting" && button("leave", "", "", _("Stand up")),
    you.maker && isFree && seatMenu(seat),
  );
}

/**
 * Select `seconds` in `menu`, first adding an option for that value if it has none.
 * @param {HTMLSelectElement} menu @param {number} seconds
 */
function showSeconds(menu, seconds) {
  if (![...menu.options].some(({ value }) => Number(value) === seconds)) {
    menu.add(new Option(_("{count} s", { count: seconds }), `${seconds}`));
  }
  menu.value = `${seconds}`;
}

async function copyLink() {
  const field = the("#link", HTMLInputElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    notify(_("The link is copied."));
  } catch {
    notify(_("The link is selected, for you to copy.")); // a page on plain HTTP has no clipboard
  }
}

/** The panel with the seats, the link to share, the settings and their buttons. */
export class Seats {
  #dialog = the("#options", HTMLDialogElement);

  /** @param {Connection} connection */
  constructor(connection) {
    /** @param {string} type @param {string} question */
    const ifSure = (type, question) => confirm(question) && connection.request(type).then(() => this.#dialog.close());
    the("#link", HTMLInputElement).value = address(tableId);
    onAction("copy", copyLink);
    byId("own-link").addEventListener("toggle", () => {
      the("#own-link input", HTMLInputElement).value = `${address(tableId)}#${fragmentOf(keysOf(tableId))}`;
    });
    onAction("options", () => this.#dialog.showModal());
    onAction("start", () => connection.request("start"));
    onAction("leave", () => connection.request("leave"));
    onAction("resign", () => ifSure("resign", _("Resign? A bot plays on for you, and you cannot win.")));
    onAction("delete", () => ifSure("delete", _("Delete this table for everyone?")));
    onSubmit("sit", async (field) => {
      remember("name", field("name"));
      const done = await connection.request("sit", { name: field("name") });
      if (!done) return;
      keepKeys(tableId, done);
      this.#dialog.close();
    });
    byId("seats").addEventListener("change", ({ target: menu }) => {
      if (!(menu instanceof HTMLSelectElement)) return;
      connection.request("assign", { seat: Number(menu.dataset.seat), to: menu.value });
      menu.value = "";
    });
    byId("settings").addEventListener("change", ({ target: field }) => {
      if (field instanceof HTMLSelectElement) connection.request("set", { [field.name]: Number(field.value) });
      if (field instanceof HTMLInputElement) connection.request("set", { [field.name]: field.checked });
    });
  }

  /**
   * Update the panel for `table`, showing only the controls that `you` may use.
   * @param {Table} table @param {You} you
   */
  show(table, you) {
    const [isWaiting, isOver] = [table.status === "waiting", table.status === "over"];
    const open = table.seats.filter(({ name }) => name === null).length;
    const [room, place] = [byId("room"), isWaiting ? byId("waiting") : this.#dialog];
    if (room.parentNode !== place) place.prepend(room);
    fill(byId("seats"), table.seats.map((_holder, seat) => drawSeat(table, you, seat)));
    byId("sit").hidden = byId("take-seat").hidden = you.seat !== null || open === 0 || isOver;
    byId("start").hidden = !isWaiting || open > 0 || (you.seat === null && !you.maker);
    byId("awaited").textContent = open ? ngettext("Waiting for {count} more player.", "Waiting for {count} more players.", open) : "";
    byId("resign").hidden = table.status !== "playing" || you.seat === null || table.seats[you.seat].resigned;
    byId("own-link").hidden = you.seat === null;
    byId("delete").hidden = !you.maker;
    the("#settings", HTMLFieldSetElement).disabled = !you.maker || isOver;
    the("#settings [name=listed]", HTMLInputElement).checked = table.listed;
    Object.assign(the("#settings [name=help]", HTMLInputElement), { checked: table.help, disabled: !isWaiting });
    showSeconds(the("#settings [name=timer]", HTMLSelectElement), table.timer);
    showSeconds(the("#settings [name=pace]", HTMLSelectElement), table.pace);
  }
}
