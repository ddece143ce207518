import type { TaskRef } from "./task.js";

/** What is remembered of one conversation in a host. */
export interface Session {
  /** The task it works on. It stays bound after that task is archived. */
  task?: TaskRef;
  /** The conversation was cleared and has not touched its task since, so it may start another. */
  cleared?: boolean;
}
