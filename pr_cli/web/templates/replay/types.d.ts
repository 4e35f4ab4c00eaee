// The data of the replay page, from web/replay/replay.py. Only the type checker reads this file.

import type { Result } from "../table/result.js";
import type { Catalog, Game } from "../table/types.js";

/** How far one press of a button or key goes. */
export type Unit = "move" | "phase" | "round";

/** The coach's comment on a mistake of `seat`. `retry` introduces the `command` to try again. */
export interface Advice {
  seat: number;
  title: string;
  played: string;
  better: string;
  reasons: string[];
  retry: string;
  command: string;
}

/**
 * One logged move, or the start of the game. `x` is its place along the charts, from 0 to 1.
 * `patch` is a JSON merge patch that turns the previous step's position into this one's.
 */
export interface Step {
  round: number;
  phase: string;
  closes_phase: boolean;
  x: number;
  sentences: string[];
  remarks: { kind: string; words: string; quoted?: string }[];
  patch: object;
  advice?: Advice;
}

export interface Replay {
  game: Game;
  steps: Step[];
  result: Result;
  catalog: Catalog;
}
