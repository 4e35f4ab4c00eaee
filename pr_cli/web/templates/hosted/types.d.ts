// The messages that the server sends to the page. See docs/wire.md and server/page_messages.py.
// Only the type checker reads this file.

import type { Verdict } from "./coach/types.js";
import type { GameMessage, Hint, Preview } from "./game/types.js";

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
 * This client's part in a table. `seat` is null for a watcher. `may_help` allows hints and undo,
 * and `may_check` the coach's warnings. `may_assign` lists the seats that this client may open or give to a bot.
 */
export interface You {
  seat: number | null;
  maker: boolean;
  may_help: boolean;
  may_check: boolean;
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

/** A line of chat. `name` is null for a notice from the server. */
export interface ChatLine {
  name: string | null;
  seat: number | null;
  text: string;
}

export type News =
  | GameMessage
  | LobbyMessage
  | { type: "practice" }
  | { type: "table"; table: Table; you: You }
  | { type: "chat"; fresh: boolean; lines: ChatLine[] };

/** The answer to a request that succeeded. Which keys it has depends on the request. */
export interface Done extends Partial<Hint> {
  table?: string;
  key?: string;
  maker?: string;
  games?: OwnGame[];
  warning?: Verdict | null;
  verdict?: Verdict;
  left?: number;
  preview?: Preview | null;
}
