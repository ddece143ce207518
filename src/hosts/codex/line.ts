import { textOf } from "../hooks/json-lines.js";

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
  };
}

export function promptIn({ payload: { type, message, item } }: Line): string | undefined {
  if (type === "user_message") return message;
  return type === "item_completed" && item?.type === "UserMessage" ? textOf(item.content) : undefined;
}
