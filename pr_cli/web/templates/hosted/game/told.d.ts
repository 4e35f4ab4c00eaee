// The story in the server's messages, from server/page_story.py and web/table/story.py. Only the
// type checker reads this file. An `index` counts the game's logged moves from 0.

/** Sentences on one move by `seat`. It has `names` if others sat at the table then. */
export interface Entry {
  index: number;
  round: number;
  phase: string;
  seat: number;
  sentences: string[];
  names?: string[];
}

/** What a phase of `role`, which is over, has brought this page's player. */
export interface OwnResult {
  role: string;
  sentence: string;
}

/** The entries on some moves, of which the earliest has the index `first`. */
export interface Part {
  first: number;
  entries: Entry[];
}

/** The latest part. `is_first_part` says that this connection has been sent no other. */
export interface Told extends Part {
  is_first_part: boolean;
  results: OwnResult[];
}
