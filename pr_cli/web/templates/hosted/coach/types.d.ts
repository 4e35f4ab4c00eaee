// What the coach sends to the page. Only the type checker reads this file.

/**
 * The coach's verdict on a choice, from web/table/verdict.py. `comparison` sets a mistake against a
 * better choice. If that is not the choice that is judged, `preface` says which it is.
 */
export interface Verdict {
  title: string;
  is_right: boolean;
  preface?: string;
  comparison: { played: string; better: string; reasons: string[] } | null;
  note?: string | null;
}

/**
 * A visitor's record, from server/coaching/practice_jobs.py. The first of `rows` has the headers.
 * `due` counts the exercises for today, and `later` the others. `unreviewed` has the ids of the
 * tables that have not been reviewed, the latest first.
 */
export interface Overview {
  rows: string[][];
  level: string;
  advice: string;
  weakness: string | null;
  due: number;
  later: number;
  unreviewed: string[];
}
