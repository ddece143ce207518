import { appendNotices } from "../../brief/rules/append-notices.js";
import { joinLines } from "../../text/lines.js";
import type { Caller } from "../../tools/rules/api.js";
import { isToolName } from "../../tools/rules/tool-names.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { tagWithCaller } from "../hooks/caller-tag.js";
import { EventClient } from "../hooks/event-client.js";
import { isOutranked, type Origin } from "../hooks/origin.js";
import type { LauncherConfig } from "../install/process-spec.js";
import { serverProcessSpec } from "../install/process-spec.js";
import type { EventProperties, Hooks, MessageInfo, Model, Part, PluginInput } from "./api.js";
import { hookFiles } from "./paths.js";
import { planFileOf, toolCall, toolResult } from "./tools.js";

/** What OpenCode's hooks tell of one session, each a different part. */
interface Conversation {
  caller: Promise<Caller>;
  prompt?: MessageInfo;
  model?: Model;
  reply?: string;
  planFile?: string;
  /** Lines that wait for the next request. */
  notices?: string;
  /** From the start of a compaction until its summary is in. */
  summarising?: boolean;
  /** The model ended its turn, as opposed to being interrupted or failing. */
  stopped?: boolean;
  /** OpenCode may say twice that a session is idle. */
  isBusy?: boolean;
  /** Why the turn is failing. OpenCode may yet recover, as it does from a context that is too long. */
  error?: string;
}

class Denial extends Error {}

/** Runs inside OpenCode, which loads it through the file that `init` writes. */
export function plugin({ client, directory }: PluginInput, machine: LauncherConfig, origin?: Origin): Partial<Hooks> {
  if (isOutranked({ hookFiles }, origin, { folder: directory, env: process.env, isServed: true })) return {};
  const launch = serverProcessSpec(machine, directory, process.env);
  const events = new EventClient("opencode", launch);
  /** By a call's arguments. The calls of one response run side by side. */
  const startTimes = new WeakMap<object, string>();
  const conversations = new Map<string, Conversation>();
  let shell: string | undefined;

  function conversation(id: string): Conversation {
    const state = conversations.get(id) ?? { caller: callerOf(id) };
    conversations.set(id, state);
    return state;
  }

  async function callerOf(id: string): Promise<Caller> {
    const parent = (await client.session.get({ path: { id } }).catch(() => undefined))?.data?.parentID;
    return parent ? { ...(await conversation(parent).caller), subagent: true, agent: id } : { session: id };
  }

  async function stepFinished(state: Conversation, { id, reason, tokens }: Part): Promise<void> {
    const { summarising, model } = state;
    state.summarising = false;
    state.error = undefined;
    state.stopped = reason === "stop" && !summarising;
    const caller = await state.caller;
    if (summarising) await events.handle({ type: "session_started", source: "compact", ...caller });
    if (summarising || !tokens) return;
    const { input, output, reasoning, cache } = tokens;
    const response = {
      id,
      model: model?.id,
      input: input + cache.write,
      cached: cache.read,
      output: output + reasoning,
    };
    await events.handle({
      type: "usage_reported",
      responses: [response],
      compact_at: compactionPoint(model),
      ...caller,
    });
  }

  /** No hook can hold a stop back, so the reminder begins another turn. */
  async function wentIdle(id: string, state: Conversation): Promise<void> {
    const { stopped, reply, prompt, isBusy, error } = state;
    Object.assign(state, { isBusy: false, error: undefined });
    if (!stopped && (isBusy || error !== undefined))
      await events.handle({ type: "turn_aborted", error, ...(await state.caller) });
    if (!stopped) return;
    Object.assign(state, { stopped: false, reply: undefined });
    const { keep_going: text } = await events.handle({
      type: "stop_requested",
      reply,
      planning: prompt?.agent === "plan",
      ...(await state.caller),
    });
    // Without its agent, the message would switch the session to the default one.
    const body = { agent: prompt?.agent, model: prompt?.model, variant: prompt?.variant };
    if (text) await client.session.promptAsync({ path: { id }, body: { ...body, parts: [{ type: "text", text }] } });
  }

  /** A prompt does not say which tool it is for, so its id stands for the call. */
  async function permissionChanged(
    state: Conversation,
    { id, requestID, permission, patterns }: EventProperties,
  ): Promise<void> {
    const [caller, tool] = [await state.caller, { name: requestID ?? id ?? "" }];
    const text = `${permission} ${patterns?.join(" ")}`;
    await events.handle(
      requestID
        ? { type: "input_given", tool, ...caller }
        : { type: "input_requested", reason: "permission", tool, text, ...caller },
    );
  }

  return ignoringErrors({
    async config(config) {
      shell = config.shell;
      const server = { type: "local", command: [launch.command, ...launch.args], environment: machine.env };
      config.mcp = { ...config.mcp, [SERVER_NAME]: { ...server, ...config.mcp?.[SERVER_NAME] } };
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      const state = Object.assign(conversation(sessionID), { prompt: message, summarising: false, isBusy: true });
      // A synthetic part is the host's own, such as the content of an attached file.
      const text = joinLines(...parts.map((part) => part.type === "text" && !part.synthetic && part.text));
      state.notices = (await events.handle({ type: "prompt_submitted", text, ...(await state.caller) })).context;
    },

    async "chat.params"({ sessionID, agent, model }) {
      const state = conversation(sessionID);
      if (agent === state.prompt?.agent) state.model = model; // A title or a summary may use another model.
    },

    async "experimental.session.compacting"({ sessionID }) {
      conversation(sessionID).summarising = true;
    },

    async "experimental.chat.messages.transform"(_input, { messages }) {
      const info = messages.findLast((message) => message.info.role === "user")?.info;
      const state = info && conversation(info.sessionID);
      if (!state || state.summarising) return;
      const { brief, context } = await events.handle({ type: "model_requested", brief: true, ...(await state.caller) });
      const text = appendNotices(brief, joinLines(state.notices, context));
      state.notices = undefined;
      if (text)
        messages.push({ info: { ...info, id: `${info.id}-brief` }, parts: [{ type: "text", text, synthetic: true }] });
    },

    async "experimental.text.complete"({ sessionID }, { text }) {
      const state = conversation(sessionID);
      if (state.summarising || !text.trim()) return;
      state.reply = text;
      await events.handle({ type: "model_replied", text, ...(await state.caller) });
    },

    async "tool.execute.before"({ tool: name, sessionID, callID }, { args }) {
      const caller = await conversation(sessionID).caller;
      const tool = toolCall(name, callID, args, directory, shell);
      if (isToolName(tool.name)) return void Object.assign(args, tagWithCaller(args, caller));
      const { deny } = await events.handle({ type: "tool_requested", tool, ...caller });
      if (deny) throw new Denial(deny);
      startTimes.set(args, new Date().toISOString());
    },

    async "tool.execute.after"({ tool: name, sessionID, callID, args }, output) {
      const state = conversation(sessionID);
      const caller = await state.caller;
      const tool = toolCall(name, callID, args, directory, shell);
      state.planFile = planFileOf(tool) ?? state.planFile;
      const { context } = await events.handle({
        type: "tool_finished",
        tool,
        ...toolResult(tool, output, state.planFile),
        started_at: startTimes.get(args),
        ...caller,
      });
      if (context && output.content) output.content.push({ type: "text", text: context });
      else if (context) output.output = `${output.output}\n\n${context}`;
    },

    async event({ event: { type, properties } }) {
      const { sessionID: id, part, error } = properties;
      if (!id) return;
      if (type === "message.part.updated" && part?.type === "step-finish") await stepFinished(conversation(id), part);
      if (type === "session.idle") await wentIdle(id, conversation(id));
      if (type === "permission.asked" || type === "permission.replied")
        await permissionChanged(conversation(id), properties);
      if (type === "session.error" && error?.name !== "MessageAbortedError")
        conversation(id).error = error?.data?.message ?? error?.name ?? "";
      if (type === "session.deleted") {
        const caller = conversations.get(id)?.caller;
        conversations.delete(id);
        if (caller) await events.handle({ type: "session_ended", by_user: true, ...(await caller) });
      }
    },

    dispose: () => events.close(),
  });
}

/** OpenCode keeps room for the answer. A limit of 0 is one that it does not know. */
function compactionPoint(model: Model | undefined): number | undefined {
  if (!model?.limit.context) return undefined;
  const { context, input, output } = model.limit;
  const answer = Math.min(output || 32_000, 32_000);
  const point = input ? input - Math.min(answer, 20_000) : context - answer;
  return point > 0 ? point : undefined;
}

/** An exception in a hook can end the user's run, so only a denial gets out. None is logged: it may quote an API key. */
function ignoringErrors(hooks: Hooks): Hooks {
  const guarded = Object.entries(hooks).map(([name, hook]: [string, (...args: unknown[]) => Promise<void>]) => [
    name,
    (...args: unknown[]) =>
      hook(...args).catch((error: unknown) => (error instanceof Denial ? Promise.reject(error) : undefined)),
  ]);
  return Object.fromEntries(guarded) as Hooks;
}
