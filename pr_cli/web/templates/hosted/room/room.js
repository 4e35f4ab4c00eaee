// A table's page: each message goes to the part that shows it.

/** @import { Keys } from "../memory.js" */
/** @import { News, Table, You } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId, differs, element, fill } from "../../table/pieces.js";
import { address, tableId } from "../addresses.js";
import { Chat } from "./chat.js";
import { Connection } from "../connection.js";
import { capitalized, showClosed, showScreen } from "../controls.js";
import { forgetTable, keepKeys, keysOf } from "../memory.js";
import { warn } from "../notices.js";
import { Play } from "../game/play.js";
import { Seats } from "./seats.js";

/** @param {Table} table */
function showFacts(table) {
  const facts = [...table.rule_words];
  if (table.watchers) facts.push(_("watching: {count}", { count: table.watchers }));
  fill(byId("facts"), facts.map((fact) => element("li", "", fact)));
  warn("problem", capitalized(table.problem ?? ""));
  keepKeys(tableId, { title: table.seats.map(({ name }) => name ?? _("open seat")).join(", ") });
}

/**
 * A link's keys are tried first, and kept only if they work: a dead one must not replace a good one.
 * @param {Keys} linked
 */
export function openRoom(linked) {
  let usedKey = keysOf(tableId).key;
  const connection = new Connection(address(`${tableId}/socket`), {
    keys: () => {
      const { key, maker } = keysOf(tableId);
      usedKey = key;
      return { key: linked.key ?? key, maker: linked.maker ?? maker };
    },
    onNews,
    onClosed: (code, message) => {
      if (code === "no-table" || code === "deleted") forgetTable(tableId);
      showClosed(message);
    },
  });
  const [seats, chat, play] = [new Seats(connection), new Chat(connection), new Play(connection)];

  /** @param {You} you */
  function settleKeys({ seat, maker }) {
    const working = { key: seat === null ? undefined : linked.key, maker: maker ? linked.maker : undefined };
    const hasDeadKey = differs(working, linked);
    keepKeys(tableId, working);
    linked = {};
    if (hasDeadKey) connection.reopen();
  }

  /** @param {Table} table @param {You} you */
  function onTable(table, you) {
    if (linked.key || linked.maker) settleKeys(you);
    showFacts(table);
    showScreen(table.status === "waiting" ? "waiting" : "game");
    seats.show(table, you);
    chat.moveTo(byId(table.status === "waiting" ? "waiting" : "talk"));
    play.setTable(table, you);
  }

  /** @param {News} news */
  function onNews(news) {
    if (news.type === "table") onTable(news.table, news.you);
    else if (news.type === "chat") chat.add(news.lines, news.fresh);
    else if (news.type === "game") play.onGame(news);
  }

  // Another tab has taken a seat, which is then this one's too.
  addEventListener("storage", () => keysOf(tableId).key !== usedKey && connection.reopen());
}
