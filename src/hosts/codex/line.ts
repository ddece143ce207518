import type { Injections } from "../hooks/injected-text.js";
import { textOf } from "../hooks/tool-table.js";

export const INJECTIONS: Injections = {
  whole: /^<(subagent_notification|turn_aborted|user_shell_command|codex_internal_context|heartbeat|hook_prompt)[ >]/,
  elements: ["environment_context"],
};

/** What Codex submits when the user accepts a plan in its own plan mode. */
export const PLAN_APPROVAL = "Implement the plan.";

interface Item {
  id: string;
  type?: string;
  content?: unknown;
  command?: string[];
  cwd?: string;
  exit_code?: number;
  aggregated_output?: string;
  status?: string;
  changes?: object;
}

export interface Line {
  type?: string;
  timestamp?: string;
  metadata?: { compaction_output?: boolean };
  payload: {
    type?: string;
    id?: string;
    cwd?: string;
    source?: unknown;
    history_base?: { thread_id: string; end_byte_offset: number };
    git?: { branch?: string };
    role?: string;
    content?: unknown;
    message?: string;
    error?: { message?: string };
    num_turns?: number;
    item?: Item;
    started_at_ms?: number;
    name?: string;
    call_id?: string;
    arguments?: string;
    input?: string;
    output?: unknown;
    success?: boolean;
    stdout?: string;
    changes?: object;
    collaboration_mode_kind?: string;
    response_id?: string;
    model?: string;
    usage?: { input_tokens: number; cached_input_tokens?: number; output_tokens: number };
    model_context_window?: number;
    info?: { model_context_window?: number };
  };
}

export function promptIn({ payload: { type, message, item } }: Line): string | undefined {
  if (type === "user_message") return message;
  return type === "item_completed" && item?.type === "UserMessage" ? textOf(item.content) : undefined;
}
