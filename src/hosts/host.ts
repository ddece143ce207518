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
  /** A host that is installed into a named folder has none. */
  paths?: HostPaths;
  /** Answers `taskkeel hook <name>` and the MCP server's hook tool. A host whose plugin has its own server has none. */
  hooks?(): Promise<HookAdapter>;
  /** For a host whose own log of a session can be read. */
  transcripts?(): Promise<TranscriptFormat>;
  installer(): Promise<Installer>;
  /** For a host whose settings for the user have another form than those of a project. */
  globalInstaller?(): Promise<Installer>;
  /** For `taskkeel run`. */
  headless?(): Promise<Headless>;
  /** For a host that names the conversation in the `_meta` of each MCP call. */
  callerInMeta?(meta: Record<string, unknown>): Caller | undefined;
}

/** Where `init` puts a host's hooks. An install that is nearer to the project silences the others. */
export interface HostPaths {
  /** The file in a project that has this machine's paths, and is kept out of git. It stands for the project's hooks. */
  personal: string;
  /** For a host whose project hooks are known by other files. `isServed` says that a hook came to the MCP server. */
  projectHooks?(top: string, isServed: boolean): string[];
  /** Whether it looks for a project's settings only in the folder where it is started. */
  mustStartAtTop?: boolean;
  userFolder(env: Environment): string;
  /** The file in that folder that has the hooks of `init --global`. */
  userHooks: string;
}

export type HookedHost = Host & Required<Pick<Host, "hooks" | "paths">>;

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
