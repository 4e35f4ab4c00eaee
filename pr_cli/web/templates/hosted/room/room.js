// A table's page. It owns the connection, and passes each message to the seats, the chat or the
// game.

/** @import { Keys } from "../memory.js" */
/** @import { News, Table, You } from "../types.js" */
import { _ } from "../../common/messages.js";
import { byId, differs, element, fill } from "../../table/pieces.js";
import { address, tableId } from "../addresses.js";
import { Chat } from "./chat.js";
import { CoachedConnection } from "../coach/warnings.js";
import { Connection } from "../connection.js";
import { capitalized, showClosed, showScreen } from "../controls.js";
import { forgetTable, keepKeys, keysOf, keysOfSeries } from "../memory.js";
import { warn } from "../notices.js";
import { Play } from "../game/play.js";
import { Seats } from "./seats.js";

/**
 * Show the rules, watchers and any problem of `table`.
 * @param {Table} table
 */
function showFacts(table) {
  const facts = [...table.rule_words];
  if (table.watchers) facts.push(_("watching: {count}", { count: table.watchers }));
  fill(byId("facts"), facts.map((fact) => element("li", "", fact)));
  warn("problem", capitalized(table.problem ?? ""));
}

/**
 * Connect to this page's table and show it.
 *
 * `linked` has the keys from the link that was opened. They are tried first, but stored only if
 * they work, so that an outdated link cannot overwrite a good key. At a rematch for which
 * this browser has no keys yet, those of the earlier game are tried in the same way.
 * @param {Keys} linked
 */
export function openRoom(linked) {
  let hasTriedSeries = false;
  let usedKey = keysOf(tableId).key;
  const connection = new Connection(address(`${tableId}/socket`), {
    keys: () => {
      const { key, maker } = keysOf(tableId);
      usedKey = key;
      return { key: linked.key ?? key, maker: linked.maker ?? maker };
    },
    onNews,
    onClosed: (code, message) => {
      if (code === "deleted") forgetTable(tableId);
      byId("retry").hidden = code !== "limit";
      showClosed(message);
    },
  });
  const coached = new CoachedConnection(connection);
  const [seats, chat, play] = [new Seats(connection), new Chat(connection), new Play(coached)];

  /**
   * Store those of the linked keys that the server has accepted. If one was not accepted, connect
   * again with the stored keys.
   * @param {You} you
   */
  function settleKeys({ seat, maker }) {
    const working = { key: seat === null ? undefined : linked.key, maker: maker ? linked.maker : undefined };
    const hasDeadKey = differs(working, linked);
    keepKeys(tableId, working);
    linked = {};
    if (hasDeadKey) connection.reopen();
  }

  /**
   * Connect again with the keys of an earlier table of `series`, if there is one. This is done once.
   * @param {string} series
   */
  function tryKeysOfSeries(series) {
    hasTriedSeries = true;
    linked = keysOfSeries(series);
    if (linked.key || linked.maker) connection.reopen();
  }

  /** @param {Table} table @param {You} you */
  function onTable(table, you) {
    if (linked.key || linked.maker) settleKeys(you);
    else if (you.seat === null && !you.maker && !hasTriedSeries) tryKeysOfSeries(table.series);
    keepKeys(tableId, { series: table.series, isOver: table.status === "over" });
    showFacts(table);
    showScreen(table.status === "waiting" ? "waiting" : "game");
    seats.show(table, you);
    chat.moveTo(byId(table.status === "waiting" ? "waiting" : "talk"));
    coached.setTable(you);
    play.setTable(table, you);
  }

  /** @param {News} news */
  function onNews(news) {
    if (news.type === "table") onTable(news.table, news.you);
    else if (news.type === "chat") chat.add(news.lines, news.fresh);
    else if (news.type === "game") for (const each of [play, coached]) each.onGame(news);
  }

  // If another tab of this browser takes a seat, connect again with its key.
  addEventListener("storage", () => keysOf(tableId).key !== usedKey && connection.reopen());
}
