import type { LanguageModelMiddleware } from "ai";
import type { Decision } from "../events/agent-event.js";
import type { Said } from "./history.js";
import { staleThinkingFilter } from "./stale-thinking.js";

// Reading and changing the messages of an AI SDK request.

export type Request = Parameters<Required<LanguageModelMiddleware>["transformParams"]>[0]["params"];
type Message = Request["prompt"][number];
type Part = Exclude<Message["content"], string>[number];
type Output = Extract<Part, { type: "tool-result" }>["output"];

export function saidIn({ prompt }: Request): Said[] {
  return prompt.map((message) => ({
    role: message.role === "user" || message.role === "tool" ? message.role : "other",
    text: message.role === "system" ? "" : message.content.flatMap(textOf).join("\n"),
  }));
}

function textOf(part: Part): string | [] {
  if (part.type === "text") return part.text;
  if (part.type === "tool-call") return `${part.toolCallId} ${part.toolName}`;
  if (part.type !== "tool-result") return [];
  const { output } = part;
  if (output.type === "content") return output.value.map((each) => (each.type === "text" ? each.text : "")).join("\n");
  return output.type === "execution-denied" ? (output.reason ?? "") : JSON.stringify(output.value);
}

export function withAdditions(request: Request, additions: Decision["additions"] = []): Request {
  const ofProvider = request.tools?.flatMap(({ type, name }) => (type === "provider" ? name : [])) ?? [];
  const prompt = [...request.prompt];
  for (const { index, text } of additions.toReversed()) {
    const message = prompt[index];
    const longer = message && withText(message, text, ofProvider);
    if (longer) prompt[index] = longer;
    else
      prompt.splice(message ? index + 1 : afterSystem(prompt), 0, { role: "user", content: [{ type: "text", text }] });
  }
  return { ...request, prompt };
}

function afterSystem(prompt: readonly Message[]): number {
  return prompt.findLastIndex(({ role }) => role === "system") + 1;
}

/** A provider parses the JSON that answers one of its own tools, such as OpenAI's shell, so that has no room for text. */
function withText(message: Message, text: string, ofProvider: readonly string[]): Message | undefined {
  if (message.role === "user")
    return { ...message, content: [...message.content, { type: "text", text: `\n\n${text}` }] };
  if (message.role !== "tool") return undefined;
  const index = message.content.findLastIndex(
    (part) => part.type === "tool-result" && !(part.output.type === "json" && ofProvider.includes(part.toolName)),
  );
  const part = message.content[index];
  if (part?.type !== "tool-result") return undefined;
  return { ...message, content: message.content.with(index, { ...part, output: longerOutput(part.output, text) }) };
}

function longerOutput(output: Output, text: string): Output {
  switch (output.type) {
    case "content":
      return { ...output, value: [...output.value, { type: "text", text }] };
    case "execution-denied":
      return { ...output, reason: `${output.reason ?? output.type}\n\n${text}` };
    case "json":
      return { ...output, type: "text", value: `${JSON.stringify(output.value)}\n\n${text}` };
    case "error-json":
      return { ...output, type: "error-text", value: `${JSON.stringify(output.value)}\n\n${text}` };
    default:
      return { ...output, value: `${output.value}\n\n${text}` };
  }
}

/** It goes innermost. See `staleThinkingFilter`. */
export function withoutStaleThinking(): LanguageModelMiddleware {
  const send = staleThinkingFilter<Message>({
    signaturesIn: ({ role, content }) => (role === "assistant" ? content.flatMap(signatureOf) : []),
    withoutThinking(message) {
      if (message.role !== "assistant") return [message];
      const content = message.content.filter(({ type }) => type !== "reasoning");
      return content.length > 0 ? [{ ...message, content }] : [];
    },
  });
  return {
    specificationVersion: "v3",
    wrapGenerate: ({ params, model }) => send(params.prompt, (prompt) => model.doGenerate({ ...params, prompt })),
    wrapStream: ({ params, model }) => send(params.prompt, (prompt) => model.doStream({ ...params, prompt })),
  };
}

/** Each way to reach Claude keeps it under its own name. */
function signatureOf({ type, providerOptions = {} }: Part): string[] {
  if (type !== "reasoning") return [];
  return Object.values(providerOptions)
    .map(({ signature, redactedData }) => signature ?? redactedData)
    .filter((each) => typeof each === "string");
}
