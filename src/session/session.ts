import type { SessionQuery, SessionRecord } from "../store/contract/sessions.js";
import type { Transaction } from "../store/store.js";
import type { Effect, SessionEvent } from "./rules/events.js";
import { reduceSession } from "./rules/reducer.js";
import type { SessionState } from "./rules/state.js";

/** Agents and the conversations that a host process held are looked for among this many of the newest sessions. */
export const RECENT_SESSIONS = 60;

/** Holds one session's state for the length of a transaction. */
export class Session {
  readonly #loaded: SessionState;
  #state: SessionState;

  constructor(state: SessionState = {}) {
    this.#loaded = state;
    this.#state = state;
  }

  static async load(tx: Transaction, id: string): Promise<Session> {
    return new Session(decodeSession(await tx.readSession(id)));
  }

  get state(): SessionState {
    return this.#state;
  }

  get hasChanged(): boolean {
    const [now, before] = [this.#state, this.#loaded];
    const fields = Object.keys(now) as (keyof SessionState)[];
    return fields.some((key) => now[key] !== before[key] && JSON.stringify(now[key]) !== JSON.stringify(before[key]));
  }

  /** Use `dispatch`, which also carries out the effects. */
  apply(event: SessionEvent): Effect[] {
    const { state, effects = [] } = reduceSession(this.#state, event);
    this.#state = state;
    return effects;
  }

  async save(tx: Transaction, id: string, at: string): Promise<void> {
    if (this.hasChanged) await tx.writeSession(id, { id, ...encodeSession(this.#state) }, at);
  }
}

export interface KnownSession {
  id: string;
  /** The time of its last event. */
  at: string;
  state: SessionState;
}

/** Newest first. */
export async function listSessions(tx: Transaction, query?: SessionQuery): Promise<KnownSession[]> {
  return (await tx.listSessions(query)).map((each) => ({ id: each.id, at: each.at, state: decodeSession(each) }));
}

/** For a session other than the caller's. It keeps its time. */
export async function changeSession(
  tx: Transaction,
  { id, at, state }: KnownSession,
  event: SessionEvent,
): Promise<void> {
  const session = new Session(state);
  session.apply(event);
  await session.save(tx, id, at);
}

/** What a session must not lose goes into `binding`. Losing its `memory` costs a repeated line at most. */
function encodeSession(state: SessionState): Omit<SessionRecord, "id"> {
  const { task, cleared, nativeTodos, finishedBefore, pendingPlan, continues, ...memory } = state;
  return { binding: { task, cleared, nativeTodos, finishedBefore, pendingPlan, continues }, memory };
}

function decodeSession(record: SessionRecord | undefined): SessionState {
  return { ...record?.memory, ...record?.binding };
}
