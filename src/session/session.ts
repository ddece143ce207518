import type { Transaction } from "../store/store.js";
import type { Effect, SessionEvent } from "./rules/events.js";
import { decodeSession, differsIn, encodeSession, SESSION_RECORD_KINDS } from "./rules/records.js";
import { reduceSession } from "./rules/reducer.js";
import type { SessionState } from "./rules/state.js";

/** Holds one session's state for the length of a transaction. */
export class Session {
  readonly #loaded: SessionState;
  #state: SessionState;

  constructor(state: SessionState = {}) {
    this.#loaded = state;
    this.#state = state;
  }

  static async load(tx: Transaction, id: string): Promise<Session> {
    const [sessions, memories] = await Promise.all([tx.readRecord("sessions", id), tx.readRecord("memories", id)]);
    return new Session(decodeSession({ sessions, memories }));
  }

  get state(): SessionState {
    return this.#state;
  }

  /** Use `dispatch`, which also carries out the effects. */
  apply(event: SessionEvent): Effect[] {
    const { state, effects = [] } = reduceSession(this.#state, event);
    this.#state = state;
    return effects;
  }

  /** Writes only a record that has changed, so that most events store nothing. */
  async save(tx: Transaction, id: string): Promise<void> {
    for (const kind of SESSION_RECORD_KINDS)
      if (differsIn(kind, this.#state, this.#loaded)) await tx.writeRecord(kind, id, encodeSession(this.#state, kind));
  }
}
