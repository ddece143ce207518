import type { Caller } from "../../tools/rules/api.js";
import type { Runtime } from "../../workspace/context.js";
import type { WorkspaceService } from "../../workspace/service.js";
import { type Plugin, withAstrBotLocale } from "./settings.js";

/** Who wrote a message, and where. */
export interface Origin {
  /** `platform:message type:id` */
  chat: string;
  sender: string;
  /** Whether AstrBot counts the sender among its admins. */
  admin?: boolean;
  /** The WebUI's language, if the message was written there. */
  locale?: string | null;
}

/** The workspace as one sender in one chat has it. */
export interface Chat {
  workspace: WorkspaceService;
  caller: Caller;
  /** As a task's `started_by` names them. */
  sender: string;
  /** Whether only the sender reads the replies. */
  isPrivate: boolean;
  /** The scope that the chat would use if the `tasks` setting were the other way. */
  otherScope(): Promise<Runtime>;
}

export function openChat({ workspace: all, shared }: Plugin, { chat, sender, admin = false, locale }: Origin): Chat {
  const [platform, type] = chat.split(":");
  const isPrivate = type === "FriendMessage";
  const person = { id: `${platform}:${sender}`, isAdmin: admin };
  const inScope = (scope: string): WorkspaceService =>
    all.inScope(scope).with({
      env: withAstrBotLocale(process.env, locale),
      // A private chat's scope is one person's, even when a schedule or a background result speaks for them.
      person: scope !== "" && isPrivate ? { ...person, isAdmin: true } : person,
    });
  return {
    workspace: inScope(shared ? "" : chat),
    // Not the conversation's id, so that a task stays bound through /new.
    caller: { session: `${chat} ${sender}` },
    sender: person.id,
    isPrivate,
    otherScope: () => inScope(shared ? chat : "").lenientRuntime(),
  };
}
