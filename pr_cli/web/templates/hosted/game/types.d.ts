// The game as the server sends it to the page. See server/page_messages.py. Only the type checker
// reads this file.

import type { Counts, Game, Position } from "../../table/types.js";
import type { Guidance } from "../guide/guide.js";
import type { HostedResult } from "./result.js";
import type { Told } from "./told.js";

export interface LivePosition extends Position {
  round: number;
  ending: string;
}

/** What becomes of barrels in a phase. They are `missed` if the supply is too short to make them. */
export type Fate = "made" | "missed" | "sold" | "shipped" | "lost";

export interface SeatForecast {
  barrels: Partial<Record<Fate, Counts>>;
  doubloons: number;
  vp: number;
  colonists: number;
  nobles: number;
}

/**
 * What a role would bring each seat, from web/table/forecast.py. `ending` is a sentence if the
 * phase would make this round the last.
 */
export interface Forecast {
  seats: SeatForecast[];
  ending: string;
}

/**
 * A legal move, in `words` and with its `effect`. `things` are the ids of what can be clicked for
 * it, and `drag` is what can be dragged for it and where to. A move with a `warning` has to be
 * confirmed. One that `repeats` is made again by each further quick click.
 */
export interface Offer {
  move: string;
  words: string;
  effect: string;
  things: string[];
  drag: [string, string] | null;
  warning: string;
  repeats: boolean;
  forecast: Forecast | null;
}

export interface Workers {
  colonists: Counts;
  nobles: Counts;
}

/** Workers to place: `start` is the arrangement to show at first, and `fixed` what the server has. */
export interface ToPlace {
  start: Workers;
  fixed: Workers;
}

/**
 * The decision that this player is asked to make, from web/table/question.py.
 *
 * `why_not` has, by a thing's id, the reasons why it cannot be chosen. `switches` has the move that
 * toggles each building, and the mayor's extra colonist.
 */
export interface Question {
  decision: string;
  task: string;
  note: string;
  offers: Offer[];
  why_not: Record<string, string[]>;
  switches: Record<string, string>;
  placing: ToPlace | null;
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

/**
 * The game's current state. `fresh` says that it replaces all that was sent before. `question` is
 * the number that a move must name. `components` is sent only when it may have changed. `early` has
 * the workers that this player will be asked to place later in this phase.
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
  early: ToPlace | null;
  can_undo: boolean;
  guide: Guidance | null;
  result: HostedResult | null;
}

/**
 * The last game message, with the latest `components` as `game` and the previous table as `before`.
 * `advised` is the move that a hint or the guide likes best.
 */
export interface Shown extends GameMessage {
  game: Game;
  before: LivePosition;
  advised?: string;
}
