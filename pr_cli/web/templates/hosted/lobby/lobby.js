// The lobby: a form for a quick game against bots, a form for a new table, and the list of tables.

/** @import { Rules, Table } from "../types.js" */
import { _, ngettext } from "../../common/messages.js";
import { byId, element, emblem, fill, the, times } from "../../table/pieces.js";
import { address, goToTable, pageAddress } from "../addresses.js";
import { Connection } from "../connection.js";
import { link, onSubmit, showClosed, showScreen } from "../controls.js";
import { forgetTable, knownTables, recall, remember } from "../memory.js";

const FLAGS = /** @type {const} */ (["nobles", "balanced", "open_scores"]);

/** @param {Table} table */
function statusOf({ status, seats }) {
  const open = seats.filter(({ name }) => name === null).length;
  if (status === "over") return _("finished");
  if (open) return ngettext("{count} open seat", "{count} open seats", open);
  return status === "playing" ? _("being played") : _("about to start");
}

/**
 * Return the list's entry for `table`. `isOwn` says that this browser has a key to it.
 * @param {Table} table @param {boolean} isOwn
 */
function drawListed(table, isOwn) {
  const players = table.seats.map(({ name }, seat) =>
    element("span", ["seat", name === null && "soft"], emblem(seat), element("bdi", "", name ?? _("open seat"))),
  );
  const hasRoom = table.status !== "over" && table.seats.some(({ name }) => name === null);
  const way = isOwn ? _("Go back") : hasRoom ? _("Join") : _("Watch");
  const facts = element("p", "soft", [statusOf(table), ...table.rule_words].join(" · "));
  const words = element("div", "", element("p", "row names", players), facts);
  return element("li", "", words, link(pageAddress(table.id), ["button", (isOwn || hasRoom) && "primary"], way));
}

/**
 * Show the `listed` tables, and after them the unlisted ones that this browser has a key to.
 * @param {Table[]} listed
 */
function showTables(listed) {
  const own = new Map(knownTables());
  const unlisted = [...own].filter(([id]) => !listed.some((table) => table.id === id));
  const rows = [
    ...listed.map((table) => drawListed(table, own.has(table.id))),
    ...unlisted.map(([id, { title }]) =>
      element("li", "", element("p", "", title ?? id), link(pageAddress(id), "button", _("Go back"))),
    ),
  ];
  fill(byId("tables"), rows);
  byId("no-tables").hidden = rows.length > 0;
}

/**
 * Remember `name` for next time, and return it, or a default name if it is empty.
 * @param {string} name
 */
function rememberName(name) {
  remember("name", name);
  return name || _("Player");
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
 * Ask the server about each remembered table that is not in `listed`, and forget those that no
 * longer exist.
 * @param {Table[]} listed
 */
async function forgetLostTables(listed) {
  for (const [id] of knownTables().filter(([known]) => !listed.some((table) => table.id === known))) {
    const response = await fetch(address(id), { method: "HEAD" }).catch(() => null);
    if (response?.status === 404) forgetTable(id);
  }
}

/** Connect to the lobby, keep its list up to date, and make its forms work. */
export function openLobby() {
  /** @type {Table[] | null} */
  let listed = null;
  const connection = new Connection(address("socket", { key: recall("lobby key") }), {
    keys: () => ({}),
    onNews: (news) => {
      if (news.type !== "lobby") return;
      if (!listed) {
        showRules(news.rules);
        forgetLostTables(news.tables).then(() => showTables(listed ?? []));
      }
      listed = news.tables;
      showTables(listed);
      showScreen("lobby");
    },
    onClosed: (_code, message) => showClosed(message),
  });
  /** @param {object} table */
  const create = async (table) => {
    const name = rememberName(the("#own-name", HTMLInputElement).value.trim());
    const done = await connection.request("create", { ...table, name });
    if (done) goToTable(done);
  };
  onSubmit("quick-game", (field) => {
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
