// The seats and settings of a table. They are shown as the waiting room before the game starts, and
// in a dialog afterwards.

/** @import { Connection } from "../connection.js" */
/** @import { Seat, Table, You } from "../types.js" */
import { _, ngettext } from "../../common/messages.js";
import { byId, element, emblem, fill, the } from "../../table/pieces.js";
import { address, fragmentOf, tableId } from "../addresses.js";
import { button, onAction, onSubmit } from "../controls.js";
import { keepKeys, keysOf, remember } from "../memory.js";
import { notify } from "../notices.js";
import { Settings } from "./settings.js";

/**
 * Return the badges for the seat of `holder`, such as "you" and "away".
 * @param {Seat} holder @param {boolean} isOwn
 */
function remarksOn({ name, bot, present, resigned, maker, awaited }, isOwn) {
  const absence = name !== null && !present && (awaited ? _("not here yet") : _("away"));
  const remarks = [isOwn && _("you"), maker && _("maker"), bot && _("bot"), resigned && _("resigned"), absence];
  return remarks.map((remark) => remark && element("span", "badge", remark));
}

/** @param {Table} table @param {You} you @param {number} seat */
function drawSeat({ status, seats }, you, seat) {
  const [holder, isOwn] = [seats[seat], you.seat === seat];
  const name = element("span", "seat", emblem(seat), element("bdi", holder.label === null && "soft", holder.label ?? _("open seat")));
  return element(
    "li",
    "",
    element("div", "row", name, remarksOn(holder, isOwn)),
    isOwn && status === "waiting" && button("leave", "", "", _("Stand up")),
    !isOwn && you.may_assign.includes(seat) && button("give", seat, "", _("Change…")),
  );
}

/**
 * Return what `you` should know about the maker of `table` that the list of seats does not show.
 * @param {Table} table @param {You} you
 */
function makerNote({ seats, status, maker_present: isPresent }, you) {
  if (!you.maker && you.may_assign.length) return _("The maker is away, so you may give an empty seat to a bot or to someone else.");
  if (status === "over" || seats.some(({ maker }) => maker)) return "";
  if (you.maker) return _("You are the maker of this table.");
  return isPresent ? _("The maker of this table is watching.") : _("The maker of this table is away.");
}

/** The dialog in which a seat is opened or given to a bot. Nothing happens until a button is pressed. */
class SeatDialog {
  #dialog = the("#give", HTMLDialogElement);
  #seat = 0;
  /** @type {Seat[]} */
  #seats = [];

  /** @param {Connection} connection */
  constructor(connection) {
    onAction("give", (seat) => this.#open(Number(seat)));
    onAction("assign", (to) => {
      this.#dialog.close();
      connection.request("assign", { seat: this.#seat, to });
    });
  }

  /**
   * Take in the new `seats`. The dialog closes if its seat has changed hands, since the choice
   * would then hit someone else.
   * @param {Seat[]} seats
   */
  update(seats) {
    if (seats[this.#seat].name !== this.#seats[this.#seat]?.name) this.#dialog.close();
    this.#seats = seats;
  }

  /** @param {number} seat */
  #open(seat) {
    const { name, bot } = this.#seats[seat];
    this.#seat = seat;
    byId("give-title").textContent = _("Who sits in seat {seat}", { seat: seat + 1 });
    byId("give-warning").textContent = name === null || bot ? "" : _("{name} would lose this seat.", { name });
    the("#give [data-value=open]", HTMLElement).hidden = name === null;
    this.#dialog.showModal();
  }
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
  #seatDialog;
  #settings;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#seatDialog = new SeatDialog(connection);
    this.#settings = new Settings(connection);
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
    this.#seatDialog.update(table.seats);
    byId("table-rules").textContent = `${_("Rules")}: ${table.rule_words.join(", ")}`;
    byId("maker-note").textContent = makerNote(table, you);
    byId("sit").hidden = byId("take-seat").hidden = you.seat !== null || open === 0 || isOver;
    byId("start").hidden = !isWaiting || open > 0 || (you.seat === null && !you.maker);
    const missing = open + (isWaiting ? table.seats.filter(({ awaited }) => awaited).length : 0);
    byId("awaited").textContent = missing ? ngettext("Waiting for {count} more player.", "Waiting for {count} more players.", missing) : "";
    byId("resign").hidden = table.status !== "playing" || you.seat === null || table.seats[you.seat].resigned;
    byId("own-link").hidden = you.seat === null;
    byId("delete").hidden = !you.maker;
    this.#settings.show(table, you);
  }
}
