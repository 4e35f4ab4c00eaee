// The data of the replay page, from web/replay/replay.py. Only the type checker reads this file.

import type { Catalog, Game } from "../table/types.js";

export type Unit = "move" | "phase" | "round";

export interface Advice {
  title: string;
  played: string;
  better: string;
  reasons: { title: string; lines: string[] }[];
  command: string;
}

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
  catalog: Catalog;
}
