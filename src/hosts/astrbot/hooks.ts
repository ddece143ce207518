import { appendNotices } from "../../brief/rules/append-notices.js";
import type { AgentEvent, Decision, ResponseUsage } from "../../events/agent-event.js";
import { currentMode } from "../../plan-mode/mode.js";
import { writersAmong } from "../../plan-mode/rules/tool-policy.js";
import { inheritMode } from "../../plan-mode/scope-modes.js";
import { joinLines } from "../../text/lines.js";
import type { WorkspaceService } from "../../workspace/service.js";
import { withTransaction } from "../../workspace/transaction.js";
import { type Chat, type Origin, openChat } from "./chat.js";
import { answerCommand } from "./command.js";
import { ASTRBOT_MESSAGES } from "./messages.js";
import type { Plugin } from "./settings.js";
import { moveTask, strandedTasks } from "./stranded.js";
import { type OfferedTool, offeredTool, type ReportedResult, toolCall, toolOutcome } from "./tools.js";

/** AstrBot compresses a conversation at this share of the model's window. */
const COMPRESSION_SHARE = 0.82;

/** What plugins/astrbot/ sends. The two are installed together, so it is not checked. */
export type Payload = Origin & {
  /** Of the responses that have come since the last payload. */
  usage?: ResponseUsage[];
  window?: number;
  /** Whether the model has been asked again since the last payload. */
  asked_again?: boolean;
} & (
    | { hook: "request"; tools: OfferedTool[]; prompt: string; first_message: string }
    | { hook: "call"; name: string; arguments: unknown; subagent: boolean }
    | { hook: "result"; tool: OfferedTool; arguments: unknown; result?: ReportedResult; tools: OfferedTool[] }
    | { hook: "response"; text: string }
    | { hook: "command"; words: string }
  );

export interface Answer {
  /** For the model, or after a command for the chat. */
  text?: string;
  failed?: boolean;
  /** The tools that the rest of this turn must do without. */
  hide?: string[];
}

export async function answer(plugin: Plugin, payload: Payload): Promise<Answer> {
  const chat = openChat(plugin, payload);
  const { workspace, caller } = chat;
  const isMessage = payload.hook === "request" || payload.hook === "command";
  if (isMessage) await inheritMode(await workspace.lenientRuntime());
  const leftBehind = isMessage
    ? await followStranded(chat, plugin.shared).catch((error: unknown) => workspace.logFault(error))
    : undefined;

  const { usage: responses = [], window } = payload;
  const compact_at = window ? Math.floor(window * COMPRESSION_SHARE) : undefined;
  const earlier: AgentEvent[] = [];
  if (payload.asked_again) earlier.push({ type: "model_requested" });
  if (responses.length > 0) earlier.push({ type: "usage_reported", responses, compact_at });
  /** Decides `events` together with what has happened since the last payload. */
  const handle = async (...events: AgentEvent[]): Promise<Decision[]> => {
    const all = [...earlier, ...events].map((event) => ({ ...event, ...caller }));
    return (await workspace.handleAll(all)).slice(earlier.length);
  };

  switch (payload.hook) {
    case "request": {
      const tools = payload.tools.map(offeredTool);
      const [{ context: notices } = {}, { brief, hide_tools } = {}] = await handle(
        { type: "prompt_submitted", text: payload.prompt },
        { type: "model_requested", brief: true, tools, first_message: payload.first_message },
      );
      return {
        text: appendNotices(joinLines(brief, (plugin.shared || !brief) && (leftBehind || undefined)), notices),
        hide: hide_tools,
      };
    }
    case "call": {
      await handle();
      const reply = await workspace.call(payload.name, payload.arguments, { ...caller, subagent: payload.subagent });
      return reply.ok ? { text: reply.text } : { text: reply.error, failed: true };
    }
    case "result": {
      const tool = toolCall(payload.tool, payload.arguments, plugin.workingFolder);
      const outcome = toolOutcome(tool, payload.result ?? undefined);
      const [{ context } = {}] = await handle({ type: "tool_finished", tool, outcome, output: payload.result?.text });
      return { text: context, hide: await toolsToHide(workspace, payload.tools) };
    }
    case "response":
      await (payload.text.trim() ? handle({ type: "model_replied", text: payload.text }) : handle());
      return {};
    case "command":
      await handle();
      return {
        text: await answerCommand(plugin, chat, payload.words, payload.admin === true).catch(
          (error: unknown) => workspace.failure(error).error,
        ),
      };
  }
}

/**
 * Once chats are kept apart, a task that was shared follows whoever was at work on it. One that was private is never
 * shared unasked. Returns a line for the model if there is a task that the sender could move, and does not name it.
 */
async function followStranded(chat: Chat, shared: boolean): Promise<string | undefined> {
  const theirs = (await strandedTasks(chat)).filter(({ isTheirs }) => isTheirs);
  // An admin who has looked into someone's task does not take it along.
  const own =
    !shared && theirs.find(({ isBound, task }) => isBound && (task.started_by ?? chat.sender) === chat.sender);
  if (own) await moveTask(chat, own);
  const say = ASTRBOT_MESSAGES[await chat.workspace.language()];
  return theirs.some((each) => each !== own) ? say.strandedForModel : undefined;
}

/** Follows a switch of mode in the middle of a turn. */
async function toolsToHide(workspace: WorkspaceService, tools: OfferedTool[]): Promise<string[]> {
  const runtime = await workspace.lenientRuntime();
  const { mode } = await withTransaction(runtime, {}, currentMode);
  return mode === "plan" ? writersAmong(tools.map(offeredTool), runtime.config) : [];
}
