// What the server sends to the page: see docs/wire.md and server/page_messages.py.

import type { Counts, Game, Position } from "../table/types.js";

export interface Seat {
  name: string | null;
  bot: string | null;
  present: boolean;
  resigned: boolean;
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
  problem: string | null;
}

export interface You {
  seat: number | null;
  maker: boolean;
  may_help: boolean;
}

export interface LivePosition extends Position {
  round: number;
  ending: string;
}

/** From web/table/story.py. */
export interface Entry {
  round: number;
  phase: string;
  seat: number;
  sentences: string[];
}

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

/** From web/table/question.py. */
export interface Question {
  decision: string;
  task: string;
  note: string;
  offers: Offer[];
  why_not: Record<string, string[]>;
  switches: Record<string, string>;
  placing: { start: Workers; fixed: Workers } | null;
}

export interface Preview {
  makes: Counts;
  why_not: string;
}

/** From web/table/hint.py. */
export interface Hint {
  choices: { moves: string[]; words: string; estimate: string }[];
  reasons: { title: string; lines: string[] }[];
}

export interface Result {
  scores: number[];
  ranks: number[];
  sources: Record<string, number[]>;
  verdict: string;
}

export interface ChatLine {
  name: string | null;
  seat: number | null;
  text: string;
}

export interface GameMessage {
  type: "game";
  fresh: boolean;
  question: number;
  deciding: number | null;
  seconds_left: number | null;
  components?: Game;
  table: LivePosition;
  prices: Counts | null;
  story: Entry[];
  asked: Question | null;
  result: Result | null;
}

export type News =
  | GameMessage
  | { type: "lobby"; tables: Table[]; rules: Rules }
  | { type: "table"; table: Table; you: You }
  | { type: "chat"; fresh: boolean; lines: ChatLine[] };

/** The answer to a request, with the keys that its kind of request has. */
export interface Done extends Partial<Hint> {
  table?: string;
  key?: string;
  maker?: string;
  preview?: Preview;
}

/** The game as the page shows it: the last message, with what earlier ones brought. */
export interface Shown extends GameMessage {
  game: Game;
  before: LivePosition;
}
