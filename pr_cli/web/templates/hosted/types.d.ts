// The messages that the server sends to the page. See docs/wire.md and server/page_messages.py.
// Only the type checker reads this file.

import type { Counts, Game, Position } from "../table/types.js";
import type { HostedResult } from "./game/result.js";
import type { Told } from "./game/told.js";
import type { Guidance } from "./guide/guide.js";

/**
 * One seat of a table. `name` is null if it is open, and `label` is the name to show. `awaited` says
 * that the seat is held for a player who has not come to the rematch yet.
 */
export interface Seat {
  name: string | null;
  label: string | null;
  bot: string | null;
  present: boolean;
  resigned: boolean;
  maker: boolean;
  awaited: boolean;
}

export interface Rules {
  buildings: string | string[];
  nobles: boolean;
  balanced: boolean;
  open_scores: boolean;
}

export interface Table {
  id: string;
  status: "waiting" | "playing" | "over";
  seats: Seat[];
  rule_words: string[];
  listed: boolean;
  help: boolean;
  timer: number;
  pace: number;
  watchers: number;
  rematch: string | null;
  series: string;
  maker_present: boolean;
  problem: string | null;
}

/**
 * This client's part in a table. `seat` is null for a watcher. `may_help` allows hints and undo.
 * `may_assign` lists the seats that this client may open or give to a bot.
 */
export interface You {
  seat: number | null;
  maker: boolean;
  may_help: boolean;
  may_assign: number[];
}

/** The lobby's list. A visitor without the lobby's key gets no tables and no `rules`. */
export interface LobbyMessage {
  type: "lobby";
  tables: Table[];
  rules?: Rules;
}

/**
 * How one of this browser's own games stands, from server/own_games.py. `seat` is the browser's
 * seat, `changed` the time of the last change in seconds since 1970, and `rematch` the next table.
 */
export interface OwnGame {
  id: string;
  status: Table["status"];
  labels: string[];
  seat: number | null;
  deciding: number | null;
  round: number | null;
  changed: number;
  result: { scores: number[]; ranks: number[]; winners: number[] } | null;
  rematch: string | null;
}

export interface LivePosition extends Position {
  round: number;
  ending: string;
}

/**
 * A legal move, in `words` and with its `effect`. `things` are the ids of what can be clicked for
 * it.
 */
export interface Offer {
  move: string;
  words: string;
  effect: string;
  things: string[];
}

export interface Workers {
  colonists: Counts;
  nobles: Counts;
}

/**
 * The decision that this player is asked to make, from web/table/question.py.
 *
 * `why_not` has, by a thing's id, the reasons why it cannot be chosen. `switches` has the move that
 * toggles each building, and the mayor's extra colonist. `placing` is set when workers are to be
 * placed: `start` is the arrangement to show at first, and `fixed` is what the server has so far.
 */
export interface Question {
  decision: string;
  task: string;
  note: string;
  offers: Offer[];
  why_not: Record<string, string[]>;
  switches: Record<string, string>;
  placing: { start: Workers; fixed: Workers } | null;
}

/** The barrels that a placement would produce, and why it cannot be confirmed, if it cannot. */
export interface Preview {
  makes: Counts;
  why_not: string;
}

/** The champion's best choices, best first, and its reasons. From web/table/hint.py. */
export interface Hint {
  choices: { moves: string[]; words: string; estimate: string }[];
  reasons: { title: string; lines: string[] }[];
}

/** A line of chat. `name` is null for a notice from the server. */
export interface ChatLine {
  name: string | null;
  seat: number | null;
  text: string;
}

/**
 * The game's current state. `fresh` says that it replaces all that was sent before. `question` is
 * the number that a move must name. `components` is sent only when it may have changed.
 */
export interface GameMessage {
  type: "game";
  fresh: boolean;
  question: number;
  deciding: number | null;
  seconds_left: number | null;
  components?: Game;
  table: LivePosition;
  prices: Counts | null;
  story: Told;
  asked: Question | null;
  guide: Guidance | null;
  result: HostedResult | null;
}

export type News =
  | GameMessage
  | LobbyMessage
  | { type: "table"; table: Table; you: You }
  | { type: "chat"; fresh: boolean; lines: ChatLine[] };

/** The answer to a request that succeeded. Which keys it has depends on the request. */
export interface Done extends Partial<Hint> {
  table?: string;
  key?: string;
  maker?: string;
  games?: OwnGame[];
  preview?: Preview;
}

/**
 * The last game message, with the latest `components` as `game` and the previous table as `before`.
 */
export interface Shown extends GameMessage {
  game: Game;
  before: LivePosition;
}
