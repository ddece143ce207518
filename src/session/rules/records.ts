import type { SessionState } from "./state.js";

/** What a session must not lose goes into `binding`. Losing its `memory` costs a repeated line at most. */
export function encodeSession({
  task,
  cleared,
  nativeTodos,
  finishedBefore,
  pendingPlan,
  continues,
  ...memory
}: SessionState): {
  binding: SessionState;
  memory: SessionState;
} {
  return { binding: { task, cleared, nativeTodos, finishedBefore, pendingPlan, continues }, memory };
}

export function decodeSession(record: { binding: object; memory: object } | undefined): SessionState {
  return { ...record?.memory, ...record?.binding };
}
