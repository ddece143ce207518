import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "langchain";
import type { Decision } from "../events/agent-event.js";
import type { Said } from "./history.js";
import type { ThinkingFormat } from "./stale-thinking.js";

// Reading and changing the messages of a LangChain request. A change is made in a copy, since the agent's state holds them.

type Block = Exclude<BaseMessage["content"], string>[number];

const THINKING_BLOCKS = ["thinking", "redacted_thinking", "reasoning"];

export function saidIn(messages: readonly BaseMessage[]): Said[] {
  return messages.map((message) => {
    const { text } = message;
    if (ToolMessage.isInstance(message)) return { role: "tool", text: `${message.tool_call_id} ${text}` };
    return { role: HumanMessage.isInstance(message) ? "user" : "other", text: message.type === "system" ? "" : text };
  });
}

export function withAdditions(messages: readonly BaseMessage[], additions: Decision["additions"] = []): BaseMessage[] {
  const changed = [...messages];
  for (const { index, text } of additions.toReversed()) {
    const message = changed[index];
    if (!message) changed.push(new HumanMessage(text));
    // OpenAI reads the result of its computer tool as a picture.
    else if (message.additional_kwargs.type === "computer_call_output")
      changed.splice(index + 1, 0, new HumanMessage(text));
    else changed[index] = withText(message, `\n\n${text}`);
  }
  return changed;
}

function withText(message: BaseMessage, text: string): BaseMessage {
  const { content: own } = message;
  const content = typeof own === "string" ? own + text : [...own, { type: "text", text }];
  if (!ToolMessage.isInstance(message)) return new HumanMessage({ ...commonFields(message), content });
  const { tool_call_id, status, artifact, metadata } = message;
  return new ToolMessage({ ...commonFields(message), content, tool_call_id, status, artifact, metadata });
}

function commonFields({ id, name, additional_kwargs, response_metadata }: BaseMessage): Partial<BaseMessage> {
  return { id, name, additional_kwargs, response_metadata };
}

export const THINKING: ThinkingFormat<BaseMessage> = {
  signaturesIn: (message) =>
    thinkingIn(message)
      .map(({ signature, data }) => signature ?? data)
      .filter((each) => typeof each === "string"),
  withoutThinking(message) {
    const thinking = thinkingIn(message);
    if (!AIMessage.isInstance(message) || typeof message.content === "string" || thinking.length === 0)
      return [message];
    const { tool_calls = [] } = message;
    const content = message.content.filter((block) => !thinking.includes(block));
    return content.length + tool_calls.length > 0
      ? [new AIMessage({ ...commonFields(message), content, tool_calls })]
      : [];
  },
};

function thinkingIn({ type, content }: BaseMessage): Block[] {
  if (type !== "ai" || typeof content === "string") return [];
  return content.filter((block) => THINKING_BLOCKS.includes(block.type));
}
