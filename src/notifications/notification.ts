import { existsSync } from "node:fs";
import { join } from "node:path";
import type { AgentChange } from "../agent-states/follow.js";
import { AGENT_MESSAGES, stateLabel } from "../agent-states/messages.js";
import type { NoticeEvent } from "../agent-states/rules/notice.js";
import type { AgentStatus } from "../agent-states/rules/status.js";
import { builtFolder } from "../files/built-folder.js";
import { userConfigFile } from "../files/user-files.js";
import type { Language } from "../messages/language.js";
import { entryFor, nameProject } from "../projects/project-list.js";
import { oneLine } from "../text/lines.js";
import type { Runtime } from "../workspace/context.js";

/** What a command reads from stdin, and what a webhook is posted. */
export interface Notification {
  event: NoticeEvent;
  /** One line, such as `shop: needs permission`. */
  title: string;
  /** One line with the task's title and the detail. */
  message: string;
  project?: { id: string; name: string; folder: string };
  agent?: AgentStatus;
}

/** How `notifyInBackground` hands a notification to the process that sends it. */
export const NOTIFICATION_VARIABLE = "TASKKEEL_NOTIFICATION";

export function notificationOf(
  runtime: Pick<Runtime, "root" | "store" | "scope">,
  event: NoticeEvent,
  { status, title }: AgentChange,
  language: Language,
): Notification {
  const words = AGENT_MESSAGES[language];
  const project = nameProject(entryFor(runtime));
  const label = event === "finished" ? words.finished : stateLabel(status, words);
  return {
    event,
    title: oneLine(`${project.name}: ${label}`),
    message: oneLine([title, status.detail].filter(Boolean).join(" · ")) || label,
    project,
    agent: status,
  };
}

/** A process of its own does the sending, so a slow command or webhook holds nobody up, and outlives a hook. */
export function notifyInBackground(home: string, notification: Notification, language: Language): void {
  if (!existsSync(userConfigFile(home))) return;
  const env = { ...process.env, TASKKEEL_LANGUAGE: language, [NOTIFICATION_VARIABLE]: JSON.stringify(notification) };
  process
    .getBuiltinModule("node:child_process")
    .spawn(process.execPath, [join(builtFolder(), "taskkeel.cjs"), "notify"], {
      cwd: home,
      env,
      detached: true,
      stdio: "ignore",
      windowsHide: true,
    })
    .on("error", () => undefined)
    .unref();
}
