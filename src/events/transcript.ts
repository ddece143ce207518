import type { EventOf, ToolCall } from "./agent-event.js";

/** What a host's own log says has happened in a session's main conversation. Texts are whole, and not yet masked. */
export type TranscriptEvent = {
  /** In ISO 8601. */
  at: string;
  branch?: string;
  /** A hook tells of it too, so only an import needs it. */
  isHooked?: boolean;
} & (
  | EventOf<"prompt_submitted" | "tool_finished" | "model_replied" | "turn_aborted">
  /** The user refused a call or a plan. `text` is what they typed into the dialog. */
  | { type: "tool_refused"; tool: ToolCall; text?: string }
  | { type: "subagent_reported"; text: string }
  /** The host's own summary, at a compaction. */
  | { type: "summarized"; text: string }
  /** The user withdrew their message of the time `since`, and all that followed it. `at` is when they went on. */
  | { type: "rewound"; since: string }
);

export interface Transcript {
  /** Oldest first. */
  events: TranscriptEvent[];
  /** The offset after the last whole line that was read. */
  end: number;
}

/** Whose transcript a file is. */
export interface TranscriptHead {
  session: string;
  /** Where the host was started. */
  cwd?: string;
}

/** How one host's transcripts are read, while it runs and for an import. */
export interface TranscriptFormat {
  /** The events from the byte offset `from` on. Without `withHooked` it may leave out those that a hook carries. */
  read(file: string, from: number, withHooked?: boolean): Transcript;
  /** There is none if the file is not a main conversation of this host. It reads only the start of the file. */
  head?(file: string): TranscriptHead | undefined;
  /** The files in which the host may have stored sessions that were started in or below `project`. */
  find?(project: string, env: Record<string, string | undefined>): string[];
}
