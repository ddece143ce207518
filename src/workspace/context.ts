import type { ContextLimit } from "../brief/rules/context-limit.js";
import type { Config } from "../config/rules/config.js";
import type { AgentSource } from "../events/source.js";
import type { Checkout } from "../git/checkout.js";
import type { Messages } from "../messages/index.js";
import type { Mode } from "../plan-mode/rules/mode.js";
import type { Root } from "../root/root.js";
import { Session } from "../session/session.js";
import type { Store, Transaction } from "../store/store.js";
import type { Worker } from "../task/rules/claims.js";
import type { TaskRef } from "../task/rules/task.js";
import type { Caller } from "../tools/rules/api.js";

/** Whose message is being answered, where several people share a scope. */
export interface Person {
  id: string;
  /** May change anyone's task. */
  isAdmin: boolean;
}

/** What a transaction owes the root whose data it changes. */
export interface Upkeep {
  /** Whether another process has since moved the data out of the store. */
  isOutdated?(): boolean;
  afterWrite(runtime: Runtime, changedTasks: boolean): Promise<void>;
}

/** What holds for the length of one call or event. */
export interface Runtime {
  store: Store;
  scope: string;
  root: Root;
  /** Where the data belongs: in the root, in its git repository, or where the config says. */
  dataRoot: string;
  upkeep?: Upkeep;
  config: Config;
  m: Messages;
  buildCommand?: string;
  person?: Person;
  /** The folder within which plan files may be read and ticked, if there is one. */
  project?: string;
  /** Whether the caller may name a plan file. One that comes over a network may not. */
  opensPlanFiles?: boolean;
  /** This process, if its end is the end of the agents that it serves. */
  workerProcess?: string;
  /** If `taskkeel run` has started this process's agent: the name under which its step is claimed. */
  runWorker?: string;
  /** The git checkout that holds the project, if its code can be followed. */
  code?: Checkout;
  /** The folder that this process was started in. */
  cwd: string;
  /** One call takes one snapshot of a checkout, however often its transaction runs. */
  snapshots: Map<string, Promise<string>>;
  /** For a person's command, which can wait longer than an agent. */
  snapshotMs?: number;
  /** The person who writes to the agent is the one who installed Taskkeel, and not just anyone in a chat. */
  isPersonal?: boolean;
  /** Of the host whose event is being handled. */
  contextLimit?: ContextLimit;
  source?: AgentSource;
  /** How long to wait for another writer, where the usual wait would be too long. */
  patienceMs?: number;
  /** Hears of the mode whenever it is read. */
  rememberMode(scope: string, mode: Mode): void;
  clock: () => Date;
}

/** One transaction on behalf of one caller. The session is stored with it. */
export interface Context extends Runtime {
  tx: Transaction;
  now: string;
  caller: Caller;
  session: Session;
  /** Who the caller is among those who share a task. */
  worker?: Worker;
  /** The tasks whose plan files are to be ticked once this transaction is stored. */
  ticksDue: Set<TaskRef>;
  /**
   * For slow work, such as git's, during which no other writer may be kept waiting. A transaction that holds a lock is given
   * up, and runs again once the result is there. Work with one `key` is started once.
   */
  withoutLock<T>(key: string, start: () => Promise<T>): Promise<T>;
}

/** A subagent shares its parent's task. What it is sent must not change what the parent is taken to know. */
export function isolateSubagent(context: Context): Context {
  return context.caller.subagent ? { ...context, session: new Session({ task: context.session.state.task }) } : context;
}
