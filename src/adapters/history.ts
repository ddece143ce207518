import type { RequestHistory } from "../events/agent-event.js";
import { hashText } from "../text/hash.js";

/** A library's message, without what an app may move or drop unseen by the model, such as cache marks and reasoning. */
export interface Said {
  role: "user" | "tool" | "other";
  text: string;
}

/** Text goes into the last message from the user or a tool. A message of its own there is refused by some providers. */
export function historyOf(messages: readonly Said[]): RequestHistory {
  const length = messages.findLastIndex(({ role }) => role !== "other") + 1;
  return {
    messages: messages.slice(0, length).map(({ role, text }) => hashText(`${role} ${text}`)),
    trailing: messages.length - length,
  };
}
