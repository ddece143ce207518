import assert from "node:assert/strict";
import { anthropic } from "./anthropic-dialect.js";
import { gemini } from "./gemini-dialect.js";
import { openai } from "./openai-dialect.js";
import { responses } from "./responses-dialect.js";
import { type Dialect, scriptedModel } from "./scripted-model.js";

// What providers demand of a request, checked on the JSON that their own packages send. No real provider is called.

// biome-ignore lint/suspicious/noExplicitAny: It is whatever JSON was sent.
export type Json = any;

interface Provider {
  dialect: Dialect;
  /** The tools, the system prompt and then the conversation, which is the order in which a prompt cache reads them. */
  prompt(body: Json): Json[];
  /** Throws if the provider would answer with a 400. */
  check(body: Json): void;
}

const pairs = <T>(list: T[]) => list.slice(1).map((each, index) => [list[index], each] as [T, T]);
const blocks = ({ content }: Json): Json[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const ofType = (list: Json[], type: string, key: string) =>
  list.filter((each) => each.type === type).map((each) => each[key]);

/** A message with tool calls is followed at once by one tool message for each. */
function checkChat({ messages, tools = [], tool_choice }: Json) {
  let due: string[] = [];
  for (const { role, tool_calls, tool_call_id } of messages) {
    if (role === "tool") assert.deepEqual(due.splice(due.indexOf(tool_call_id), 1), [tool_call_id]);
    else {
      assert.deepEqual(due, []);
      due = (tool_calls ?? []).map(({ id }: Json) => id);
    }
  }
  assert.deepEqual(due, []);
  if (tool_choice?.function) assert(tools.map((tool: Json) => tool.function.name).includes(tool_choice.function.name));
}

/** Mistral's packages insist on fields of a response that other clients do without. */
const chat: Dialect = {
  ...openai,
  write(turn, request, serial) {
    const { contentType, body } = openai.write(turn, request, serial);
    const complete = (source: string) => {
      const { choices, usage, ...rest } = JSON.parse(source);
      return JSON.stringify({
        ...rest,
        object: request.streamed ? "chat.completion.chunk" : "chat.completion",
        created: 1,
        choices: [{ finish_reason: null, ...choices[0] }],
        usage: usage && { ...usage, total_tokens: usage.prompt_tokens + usage.completion_tokens },
      });
    };
    return { contentType, body: body.replace(/\{.*\}/g, complete) };
  },
};

export const PROVIDERS = {
  // platform.claude.com/docs: "Prompt caching" and "Tool use". Messages of one role in a row are read as one.
  anthropic: {
    dialect: anthropic,
    prompt: ({ tools, system, messages }) => [
      tools,
      system,
      ...messages.flatMap((message: Json) =>
        blocks(message).map(({ cache_control, ...block }) => [message.role, block]),
      ),
    ],
    check({ messages, tools = [], tool_choice }) {
      assert.deepEqual(messages[0].role, "user");
      for (const [before, message] of pairs<Json>(messages)) {
        const asked = ofType(blocks(before), "tool_use", "id");
        assert.deepEqual(ofType(blocks(message).slice(0, asked.length), "tool_result", "tool_use_id"), asked);
      }
      for (const text of ofType(messages.flatMap(blocks), "text", "text")) assert.notEqual(text.trim(), "");
      if (tool_choice?.name) assert(tools.map(({ name }: Json) => name).includes(tool_choice.name));
    },
  },

  // The validator in mistralai/mistral-common, whose errors their API returns.
  mistral: {
    dialect: chat,
    prompt: ({ tools, messages }) => [tools, ...messages.map(({ prefix, ...message }: Json) => message)],
    check(body) {
      checkChat(body);
      for (const [before, { role }] of pairs<Json>(body.messages)) {
        if (before.role === "tool") assert(["assistant", "tool"].includes(role));
        assert(!before.prefix);
      }
      const last = body.messages.at(-1);
      if (!last.prefix) assert(["user", "tool"].includes(last.role));
    },
  },

  // developers.openai.com: "Prompt caching".
  openai: { dialect: chat, prompt: ({ tools, messages }) => [tools, ...messages], check: checkChat },

  responses: {
    dialect: {
      read: responses.read,
      write({ text, calls = [], inputTokens = 1000 }, _request, serial) {
        const content = [{ type: "output_text", text, annotations: [] }];
        const output = [
          ...(text ? [{ type: "message", id: `msg_${serial}`, role: "assistant", content }] : []),
          ...calls.map(({ name, input }, index) => {
            const call = { id: `fc_${serial}_${index}`, call_id: `call_${serial}_${index}`, status: "completed" };
            if (name === "apply_patch") return { ...call, type: "apply_patch_call", ...input };
            return { ...call, type: "function_call", name, arguments: JSON.stringify(input) };
          }),
        ];
        const usage = { input_tokens: inputTokens, output_tokens: 10, total_tokens: inputTokens + 10 };
        const reply = { id: `resp_${serial}`, object: "response", created_at: 1, model: "scripted", output, usage };
        return { contentType: "application/json", body: JSON.stringify(reply) };
      },
    },
    prompt: ({ tools, instructions, input }) => [tools, instructions, ...input],
    check({ input }) {
      const answered = ofType(input, "function_call_output", "call_id");
      for (const id of ofType(input, "function_call", "call_id")) assert(answered.includes(id));
    },
  },

  // The API's own errors: a turn of calls comes straight after the user's turn, and its responses straight after it.
  google: {
    dialect: {
      ...gemini,
      read(...given) {
        const request = gemini.read(...given);
        return request && { ...request, kind: "main" };
      },
    },
    prompt: ({ tools, systemInstruction, contents }) => [tools, systemInstruction, ...contents],
    check({ contents }) {
      const count = ({ parts }: Json, kind: string) => parts.filter((part: Json) => part[kind]).length;
      assert.deepEqual(contents[0].role, "user");
      // LangChain's package gives each response a turn of its own.
      let due = 0;
      for (const turn of contents) {
        const answers = count(turn, "functionResponse");
        if (due > 0) assert.equal(turn.parts.length, answers);
        due += count(turn, "functionCall") - answers;
        assert(due >= 0);
      }
      assert.deepEqual(due, 0);
      for (const [before, turn] of pairs<Json>(contents)) {
        if (count(turn, "functionCall") > 0) assert.deepEqual(before.role, "user");
        if (turn.role === "user" && count(turn, "text") > 0) assert.deepEqual(before.role, "model");
      }
    },
  },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;

/** A scripted model that keeps each request's body. */
export async function scriptedProvider(name: ProviderName) {
  const { dialect, prompt, check }: Provider = PROVIDERS[name];
  const bodies: Json[] = [];
  const { url, scripts, requests } = await scriptedModel({
    ...dialect,
    read(path, headers, source) {
      bodies.push(JSON.parse(source));
      return dialect.read(path, headers, source);
    },
  });
  return {
    url,
    script: scripts.main,
    requests,
    bodies,
    /** Checks each request's order, and returns the indexes of those that do not begin with the whole of the one before. */
    breaks() {
      for (const body of bodies) check(body);
      const prompts = bodies.map((body) => JSON.stringify(prompt(body)).slice(0, -1));
      return pairs(prompts).flatMap(([before, each], index) => (each.startsWith(before) ? [] : index + 1));
    },
  };
}
