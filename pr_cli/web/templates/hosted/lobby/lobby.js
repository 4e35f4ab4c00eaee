// The lobby: the visitor's own games, a form for a quick game against bots, a form for a new table,
// and the list of the other tables.

/** @import { LobbyMessage, Rules, Table } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId, fill, the, times } from "../../table/pieces.js";
import { address, goToTable, lobbyKey } from "../addresses.js";
import { Connection } from "../connection.js";
import { onAction, onSubmit, showClosed, showScreen } from "../controls.js";
import { knownTables, recall, remember } from "../memory.js";
import { OwnGames } from "./own_games.js";
import { drawListed } from "./rows.js";

const FLAGS = /** @type {const} */ (["nobles", "balanced", "open_scores"]);

/**
 * Show those of the `listed` tables that are not the visitor's own.
 * @param {Table[]} listed
 */
function showTables(listed) {
  const own = new Map(knownTables());
  const rows = listed.filter(({ id }) => !own.has(id)).map(drawListed);
  fill(byId("tables"), rows);
  byId("no-tables").hidden = rows.length > 0;
}

/** Keep the name the same in both forms, and remember it for next time. */
function shareName() {
  const fields = ["#own-name", "#maker-name"].map((id) => the(id, HTMLInputElement));
  for (const typed of fields) {
    typed.addEventListener("input", () => {
      remember("name", typed.value.trim());
      for (const field of fields) if (field !== typed) field.value = typed.value;
    });
  }
}

/** Show as many seats in the form for a new table as it has players. */
function showSeats() {
  const players = Number(the("#new-table [name=players]", HTMLSelectElement).value);
  byId("new-seats").querySelectorAll("label").forEach((row, seat) => (row.hidden = seat >= players));
}

/**
 * Set the form for a new table to `rules`, which are those of the host's command line.
 * @param {Rules} rules
 */
function showRules(rules) {
  const menu = the("#new-table [name=buildings]", HTMLSelectElement);
  if (typeof rules.buildings === "string") menu.value = rules.buildings;
  else menu.add(new Option(_("chosen buildings"), "", true, true));
  for (const flag of FLAGS) the(`#new-table [name=${flag}]`, HTMLInputElement).checked = rules[flag];
}

/**
 * Show the forms and the other tables if the visitor `hasKey` to the lobby, and else say why not.
 * @param {boolean} hasKey
 */
function showAccess(hasKey) {
  if (hasKey && lobbyKey) remember("lobby key", lobbyKey);
  for (const part of document.querySelectorAll(".needs-key")) part.toggleAttribute("hidden", !hasKey);
  byId("no-key").hidden = hasKey;
}

/** Connect to the lobby, keep its lists up to date, and make its forms work. */
export function openLobby() {
  let [isNew, isCreating] = [true, false];
  const connection = new Connection(address("socket", { key: lobbyKey }), {
    keys: () => ({}),
    onNews: (news) => news.type === "lobby" && onLobby(news),
    onClosed: (_code, message) => showClosed(message),
  });
  const ownGames = new OwnGames(connection);

  /**
   * Show the list of tables. The first time, wait for the visitor's own games, so that nothing
   * moves once the page is shown.
   * @param {LobbyMessage} message
   */
  async function onLobby({ tables, rules }) {
    showAccess(Boolean(rules));
    showTables(tables);
    if (!isNew) return;
    isNew = false;
    if (rules) showRules(rules);
    await ownGames.refresh();
    showScreen("lobby");
  }

  /**
   * Make `table` and go to it, unless a table is being made already, as after a double click.
   * @param {object} table
   */
  async function create(table) {
    if (isCreating) return;
    isCreating = true;
    const done = await connection.request("create", { ...table, name: the("#own-name", HTMLInputElement).value.trim() || _("Player") });
    if (done) goToTable(done);
    else isCreating = false;
  }

  addEventListener("pageshow", () => (isCreating = false)); // the browser's Back button may restore this page
  shareName();
  onAction("learn", () => create({ guided: true }));
  const levels = the("#quick-game [name=level]", HTMLSelectElement);
  levels.value = recall("level") || levels.value;
  onSubmit("quick-game", (field) => {
    remember("level", field("level"));
    const seats = ["open", ...times(Number(field("bots")), () => field("level"))];
    return create({ seats, listed: false, auto_start: true });
  });
  onSubmit("new-table", (field) => {
    const flags = FLAGS.map((name) => [name, Boolean(field(name))]);
    return create({
      seats: times(Number(field("players")), (seat) => field(`seat-${seat}`)),
      rules: { buildings: field("buildings") || undefined, ...Object.fromEntries(flags) },
      listed: Boolean(field("listed")),
      help: Boolean(field("help")),
      timer: Number(field("timer")),
      pace: Number(field("pace")),
    });
  });
  byId("new-table").addEventListener("change", showSeats);
  showSeats();
}
