// The page for practice. It opens with the visitor's record, and then asks their own mistakes on the
// game screen. The server sends each position as it would a game, and answers a move with a verdict.

/** @import { Game } from "../../table/types.js" */
/** @import { Done, News } from "../types.js" */
/** @import { Overview } from "./types.js" */
import { _, ngettext } from "../../common/messages.js";
import { byId, element, fill, the } from "../../table/pieces.js";
import { address, language, pageAddress } from "../addresses.js";
import { Connection } from "../connection.js";
import { button, onAction, showClosed, showScreen } from "../controls.js";
import { Play } from "../game/play.js";
import { knownTables, remember } from "../memory.js";
import { hideVerdict, showVerdict, whileJudging } from "./verdict.js";

const MAX_GAMES = 50; // that the server takes

/** Return the id and the seat's key of each of this browser's latest finished games. */
function ownTables() {
  const finished = knownTables().filter(([, { key, isOver }]) => key && isOver);
  return finished.slice(0, MAX_GAMES).map(([id, { key }]) => ({ id, key }));
}

/**
 * Return the sentence that says what there is to practise.
 * @param {Overview} overview
 */
function prospect({ due, later, unreviewed }) {
  if (due) return ngettext("{count} position from your games is waiting.", "{count} positions from your games are waiting.", due);
  if (later) return ngettext("You are done for today. {count} position comes back on a later day.", "You are done for today. {count} positions come back on later days.", later);
  return unreviewed.length ? "" : _("There is nothing to practise now. Finish a game, and have the coach review it.");
}

/**
 * Show `overview`, and how many of this visit's `answers` were right.
 * @param {Overview} overview @param {boolean[]} answers
 */
function showOverview(overview, answers) {
  const { rows, due, unreviewed, advice, weakness, level } = overview;
  const right = answers.filter(Boolean).length;
  const texts = {
    tally: answers.length && ngettext("You got {right} of {count} position right.", "You got {right} of {count} positions right.", answers.length, { right }),
    prospect: prospect(overview),
    unreviewed: unreviewed.length && ngettext("The coach has not reviewed {count} of your games yet.", "The coach has not reviewed {count} of your games yet.", unreviewed.length),
    weakness,
    "next-level": advice,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text || "";
  fill(byId("record"), rows.map((row, at) => element("tr", "", row.map((cell) => element(at ? "td" : "th", "", cell)))));
  byId("no-record").hidden = rows.length > 0;
  byId("start-practice").hidden = due === 0;
  byId("play-level").dataset.value = level;
  const review = the("#review-latest", HTMLAnchorElement);
  Object.assign(review, { hidden: !unreviewed.length, href: address(`${unreviewed[0]}/review`, { lang: language }) });
  review.classList.toggle("primary", due === 0);
  document.title = `${_("Practice")} · Puerto Rico`;
  showScreen("practice");
}

/** Connect to the host, show the visitor's record, and let them practise. */
export function openPractice() {
  /** @type {boolean[]} whether each answer of this visit was right */
  const answers = [];
  /** @type {Game | undefined} */
  let game;
  /** @type {"overview" | "asked" | "judged"} */
  let stage = "overview";
  let isLast = false;
  const connection = new Connection(address("practice/socket"), {
    keys: () => ({ tables: ownTables() }),
    onNews,
    onClosed: (_code, message) => showClosed(message),
  });
  const play = new Play({ request: (type, fields) => (type === "move" ? answer(fields) : connection.request(type, fields)) });

  async function toOverview() {
    stage = "overview";
    const overview = /** @type {Overview | null} */ (await connection.request("overview", {}, true));
    if (overview && stage === "overview") showOverview(overview, answers);
  }

  async function askNext() {
    const done = await connection.request("next", {}, true);
    isLast = done?.left === 1;
    if (done?.left === 0) toOverview();
  }

  /**
   * Send the move in `fields`, and show the verdict on it unless the answer is not complete yet.
   * @param {object} [fields] @returns {Promise<Done | null>}
   */
  async function answer(fields) {
    const done = await whileJudging(connection.request("move", fields, true));
    if (!done?.verdict || !game) return done;
    stage = "judged";
    answers.push(done.verdict.is_right);
    const stop = button("to-record", "", isLast && "primary", _("To my record"));
    showVerdict(game, done.verdict, isLast ? [stop] : [stop, button("next-position", "", "primary", _("Next position"))]);
    return null;
  }

  /** @param {News} news */
  function onNews(news) {
    if (news.type === "practice") {
      if (stage === "overview") toOverview();
      if (stage === "asked") askNext(); // a new connection knows nothing of the last one's position
    } else if (news.type === "table") {
      showScreen("game");
      play.setTable(news.table, news.you);
    } else if (news.type === "game") {
      [stage, game] = ["asked", news.components];
      hideVerdict();
      play.onGame(news);
    }
  }

  document.body.classList.add("practising");
  onAction("next-position", askNext);
  onAction("to-record", toOverview);
  onAction("play-level", (level) => {
    remember("level", level);
    location.assign(pageAddress(""));
  });
}
