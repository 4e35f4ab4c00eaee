// The data that the table is drawn from. Only the type checker reads this file.

export type Counts = Record<string, number>;
export type Worker = "colonist" | "noble" | "empty";

/** What `element` takes. */
export type Classes = string | false | null | undefined | Classes[];
export type Child = Node | string | number | false | null | undefined | Child[];

/** From `page_catalog` in util/language.py. */
export interface Catalog {
  messages: Record<string, string[]>;
  plurals: string;
}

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

/** From web/table/components.py: the players' names, and what is printed on the things. */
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

export interface Player {
  doubloons: number;
  vp: number | null; // null where the chips are secret, and then the score is without them
  score: number;
  goods: Counts;
  island: Counts;
  city: string[];
  off: string[];
  colonists: Counts;
  nobles: Counts;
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

/** From web/table/drawn_table.py: the table at one moment. */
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
  to_draft?: string[];
  drawn?: string | null;
}
