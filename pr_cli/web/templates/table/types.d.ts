// The data that the table is drawn from. Only the type checker reads this file.

export type Counts = Record<string, number>;
export type Worker = "colonist" | "noble" | "empty";

/** The classes that `element` in pieces.js takes. `Child` is the same for its children. */
export type Classes = string | false | null | undefined | Classes[];
export type Child = Node | string | number | false | null | undefined | Child[];

/** The translations for scripts, from `page_catalog` in util/language.py. */
export interface Catalog {
  messages: Record<string, string[]>;
  plurals: string;
}

/** What is printed on a building. `effect` is a few words, and `text` the whole rule. */
export interface Building {
  cost: number;
  vp: number;
  circles: number;
  spaces: number;
  column: number;
  good: string | null;
  effect: string;
  text: string;
}

/**
 * The facts that stay the same from move to move, from web/table/components.py. `names` are the
 * players', and `things` has the displayed name for each id.
 */
export interface Game {
  names: string[];
  things: Record<string, string>;
  nobles: boolean;
  goods: string[];
  roles: string[];
  role_texts: Record<string, string>;
  tiles: { id: string; circles: number }[];
  buildings: Record<string, Building>;
  spaces: { island: number; city: number; trading_house: number };
}

/** One player's possessions. `off` has the buildings that they have switched off. */
export interface Player {
  doubloons: number;
  vp: number | null; // null if the chips are secret; `score` then leaves them out
  score: number;
  goods: Counts;
  island: Counts;
  city: string[];
  off: string[];
  colonists: Counts;
  nobles: Counts;
  output?: Counts; // the barrels that a craftsman would bring, if the supply had enough
}

export interface Ship {
  size: number;
  good: string | null;
  load: number;
}

export interface Supply {
  vp: number;
  colonists: number;
  nobles: number;
  quarries: number;
  goods: Counts;
  buildings: Counts;
}

/** How much is `left` of something whose running out ends the game, and how much at the `start`. */
export interface Countdown {
  left: number;
  start: number;
}

/**
 * The table at one moment, from web/table/drawn_table.py. `roles` has the doubloons on each role,
 * and `choosers` the seat that took each role in this round.
 */
export interface Position {
  governor: number;
  deciding: number;
  role: string;
  roles: Counts;
  choosers: Counts;
  face_up: string[];
  stack: number;
  ships: Ship[];
  trading_house: string[];
  colonist_ship: number;
  noble_ship: number;
  supply: Supply;
  winners: number[];
  forfeits: number[];
  players: Record<number, Player>;
  countdowns?: Record<string, Countdown>; // by the id of an ending
  to_draft?: string[];
  drawn?: string | null;
}
