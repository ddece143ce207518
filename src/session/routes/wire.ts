import type { PassageMatch } from "../../tools/rules/api.js";
import type { EntryOf, TrailEntry } from "../../trail/rules/entry.js";

/** An item of `GET sessions`: those that are at work and the most recent others, the last to begin first. */
export interface SessionSummary {
  session: string;
  /** Such as `Claude Code`. */
  agent?: string;
  branch?: string;
  /** The start of its first request, or of its chain's if it was only told to carry on. */
  request?: string;
  started_at: string;
  updated_at: string;
  /** The slug of its task, which may be archived. */
  task?: string;
}

/** An item of `GET sessions/search?q=&before=`, which is best first. */
export interface SessionMatch extends SessionSummary {
  passages: Pick<PassageMatch, "snippet" | "at" | "speaker">[];
}

/** `GET session?id=&limit=&from=`. It holds the session's own work, and none of its chain's. */
export interface SessionView extends SessionSummary {
  /** The newest `limit` of the `total`, and all since the time `from`, oldest first. */
  entries: TrailEntry[];
  total: number;
  /** Those that it edited, the latest first. */
  files: string[];
  /** The test and build runs that no later one has replaced, failures first. */
  runs: EntryOf<"run">[];
  task_title?: string;
  continues?: SessionSummary;
  continued_by: SessionSummary[];
}
