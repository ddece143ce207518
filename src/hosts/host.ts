import type { Environment } from "../config/locale.js";
import type { TranscriptFormat } from "../events/transcript.js";
import type { Caller } from "../tools/rules/api.js";
import type { HostOptions } from "../workspace/options.js";
import type { Headless } from "./headless.js";
import type { HookAdapter } from "./hooks/adapter.js";
import type { Installer } from "./install/installer.js";

/**
 * A program that runs an agent. Each is a folder whose `host.ts` exports one of these, and a line in `registry.ts`.
 * Its hooks and its installer are loaded by need, so that a hook never pays for an installer.
 */
export interface Host {
  /** As in `taskkeel init <name>`. It is also the name of the host's program, and of its folder in a project. */
  name: string;
  title: string;
  /** The version that the end-to-end suites pin. */
  testedVersion: string;
  capabilities: Capabilities;
  /** Answers `taskkeel hook <name>` and the MCP server's hook tool. A host whose plugin has its own server has none. */
  hooks?(): Promise<HookAdapter>;
  /** For a host whose own log of a session can be read. */
  transcripts?(): Promise<TranscriptFormat>;
  installer(): Promise<Installer>;
  /** The same for `init --global`. Its `locate` gives the host's folder of user settings, which then stands for the project. */
  globalInstaller?(): Promise<Installer>;
  /** For `taskkeel run`. */
  headless?(): Promise<Headless>;
  /** The files that hold, or stand for, the hooks of an install. One that is nearer to the project silences the others. */
  hookFiles?(place: HookPlace): Record<"project" | "global", string[]>;
  /** For a host that names the conversation in the `_meta` of each MCP call. */
  callerInMeta?(meta: Record<string, unknown>): Caller | undefined;
}

export interface HookPlace {
  /** Where the host was started. */
  folder: string;
  env: Environment;
  /** Whether the hook came as a call to the MCP server, and not as a process. */
  isServed: boolean;
}

export type HookedHost = Host & Required<Pick<Host, "hooks">>;

/** What a host can do. The table in docs/coding-agents.md and the conformance suite are made from this. */
export interface Capabilities extends HostOptions {
  /** Whether `init` writes into the project, or into a folder that `--dir` names. */
  installsInto: "project" | "named_folder";
  /** Whether it reads the personal settings of the main checkout in every worktree, so that one `init` serves them all. */
  sharesSettingsWithWorktrees: boolean;
  /** How an event reaches Taskkeel. */
  transport: "mcp_call" | "process" | "plugin";
  /** With `soon_after_compaction`, the first request after a compaction may still go without the brief. */
  brief: "after_compaction" | "soon_after_compaction" | "every_request";
  /** Whether the user's messages outlast its compactions, so that a brief need not repeat them. */
  keepsUserMessages?: boolean;
  planMode: "denies_calls" | "removes_tools";
  stopReminder: "holds_the_stop" | "starts_a_turn" | "none";
  /** The host's own todo tools, whose list is mirrored. */
  todoTools: readonly string[];
  /** Whether hooks can tell a subagent's calls from its parent's. */
  identifiesSubagents: boolean;
  /** Whether a cleared conversation can be linked to the one before it. */
  followsClear: boolean;
  /** Whether it can show the output of a command as its status line. */
  statusLine: boolean;
  trailByDefault: boolean;
  /** What Taskkeel can tell of its agent. With `turns` come working, idle, blocked, and a reply that ends in a question. */
  agentStates: readonly ("turns" | "permission" | "interrupt" | "failure" | "end")[];
}

/** What is true of most coding agents. Each `host.ts` says where its own differs. */
export const CODING_AGENT = {
  installsInto: "project",
  sharesSettingsWithWorktrees: false,
  planMode: "denies_calls",
  stopReminder: "holds_the_stop",
  identifiesSubagents: true,
  followsClear: false,
  statusLine: false,
  trailByDefault: true,
  agentStates: ["turns", "permission", "interrupt", "failure", "end"],
} satisfies Partial<Capabilities>;
