import type { AgentEvent } from "../../events/agent-event.js";
import { joinLines } from "../../text/lines.js";
import type { Caller } from "../../tools/rules/api.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { isOutranked, type Origin } from "../hooks/origin.js";
import { EventClient, PluginSession } from "../hooks/plugin-session.js";
import { type LauncherConfig, serverProcessSpec } from "../install/process-spec.js";
import type { EventProperties, Hooks, MessageInfo, Model, Part, PluginInput } from "./api.js";
import { paths } from "./paths.js";
import { planFileOf, toolCall, toolResult } from "./tools.js";

/** What OpenCode's hooks tell of one session, each a different part. */
interface Conversation {
  session: PluginSession;
  prompt?: MessageInfo;
  model?: Model;
  reply?: string;
  planFile?: string;
  /** From the start of a compaction until its summary is in. */
  summarising?: boolean;
  summary?: string;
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
  if (isOutranked(paths, origin, directory)) return {};
  const launch = serverProcessSpec(machine, directory, process.env);
  const events = new EventClient("opencode", launch);
  const conversations = new Map<string, Conversation>();
  let shell: string | undefined;

  function conversation(id: string): Conversation {
    const state = conversations.get(id) ?? { session: new PluginSession(events, callerOf(id)) };
    conversations.set(id, state);
    return state;
  }

  async function callerOf(id: string): Promise<Caller> {
    const parent = (await client.session.get({ path: { id } }).catch(() => undefined))?.data?.parentID;
    return parent ? { ...(await conversation(parent).session.caller), subagent: true, agent: id } : { session: id };
  }

  /** No hook can hold a stop back, so the reminder begins another turn. */
  async function wentIdle(id: string, state: Conversation): Promise<void> {
    const { session, stopped, reply, prompt, isBusy, error } = state;
    Object.assign(state, { isBusy: false, error: undefined });
    if (!stopped && (isBusy || error !== undefined)) await session.handle({ type: "turn_aborted", error });
    if (!stopped) return;
    Object.assign(state, { stopped: false, reply: undefined });
    const { agent, model, variant } = prompt ?? {};
    const { keep_going: text } = await session.handle({ type: "stop_requested", reply, planning: agent === "plan" });
    // Without its agent, the message would switch the session to the default one.
    if (text)
      await client.session.promptAsync({
        path: { id },
        body: { agent, model, variant, parts: [{ type: "text", text }] },
      });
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
      await state.session.promptSubmitted(text);
    },

    async "chat.params"({ sessionID, agent, model }) {
      const state = conversation(sessionID);
      if (agent === state.prompt?.agent) state.model = model; // A title or a summary may use another model.
    },

    async "experimental.session.compacting"({ sessionID }) {
      Object.assign(conversation(sessionID), { summarising: true, summary: undefined });
    },

    async "experimental.chat.messages.transform"(_input, { messages }) {
      const info = messages.findLast((message) => message.info.role === "user")?.info;
      const state = info && conversation(info.sessionID);
      if (!state || state.summarising) return;
      const text = await state.session.textForRequest();
      if (text)
        messages.push({ info: { ...info, id: `${info.id}-brief` }, parts: [{ type: "text", text, synthetic: true }] });
    },

    async "experimental.text.complete"({ sessionID }, { text }) {
      const state = conversation(sessionID);
      if (state.summarising) state.summary = joinLines(state.summary, text);
      if (state.summarising || !text.trim()) return;
      state.reply = text;
      await state.session.handle({ type: "model_replied", text });
    },

    async "tool.execute.before"({ tool: name, sessionID, callID }, { args }) {
      const tool = toolCall(name, callID, args, directory, shell);
      const deny = await conversation(sessionID).session.toolRequested(tool, args);
      if (deny) throw new Denial(deny);
    },

    async "tool.execute.after"({ tool: name, sessionID, callID, args }, output) {
      const state = conversation(sessionID);
      const tool = toolCall(name, callID, args, directory, shell);
      state.planFile = planFileOf(tool) ?? state.planFile;
      const context = await state.session.toolFinished(tool, toolResult(tool, output, state.planFile));
      if (context && output.content) output.content.push({ type: "text", text: context });
      else if (context) output.output = `${output.output}\n\n${context}`;
    },

    async event({ event: { type, properties } }) {
      const { sessionID: id, part, error } = properties;
      if (!id) return;
      if (type === "message.part.updated" && part?.type === "step-finish") await stepFinished(conversation(id), part);
      if (type === "session.idle") await wentIdle(id, conversation(id));
      if (type === "permission.asked" || type === "permission.replied")
        await conversation(id).session.handle(permissionEvent(properties));
      if (type === "session.error" && error?.name !== "MessageAbortedError")
        conversation(id).error = error?.data?.message ?? error?.name ?? "";
      if (type === "session.deleted") {
        const session = conversations.get(id)?.session;
        conversations.delete(id);
        await session?.handle({ type: "session_ended", by_user: true });
      }
    },

    dispose: () => events.close(),
  });
}

async function stepFinished(state: Conversation, { id, reason, tokens }: Part): Promise<void> {
  const { session, summarising, summary, model } = state;
  Object.assign(state, { summarising: false, error: undefined, stopped: reason === "stop" && !summarising });
  if (summarising) await session.handle({ type: "session_started", source: "compact", summary });
  if (summarising || !tokens) return;
  const { input, output, reasoning, cache } = tokens;
  const response = { id, model: model?.id, input: input + cache.write, cached: cache.read, output: output + reasoning };
  await session.handle({ type: "usage_reported", responses: [response], compact_at: compactionPoint(model) });
}

/** A prompt does not say which tool it is for, so its id stands for the call. */
function permissionEvent({ id = "", requestID, permission, patterns }: EventProperties): AgentEvent {
  if (requestID) return { type: "input_given", tool: { name: requestID } };
  const text = `${permission} ${patterns?.join(" ")}`;
  return { type: "input_requested", reason: "permission", tool: { name: id }, text };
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
