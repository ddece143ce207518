import type { NoticeEvent } from "../../agent-states/rules/notice.js";
import { type Invocation, warn } from "../../cli/invocation.js";
import { userHome } from "../../files/user-files.js";
import { sendNotification } from "../../notifications/send-notification.js";
import { entryFor, nameProject } from "../../projects/project-list.js";
import { joinLines } from "../../text/lines.js";
import { EXIT, type RunEnded } from "../events.js";
import type { RunMessages } from "../messages/index.js";
import { tally } from "./views.js";

/** One who has interrupted a run is looking at it, and needs no notification. */
export async function notifyOfEnd(invocation: Invocation, say: RunMessages, ended: RunEnded): Promise<void> {
  const { exit_code, title, stopped } = ended;
  if (exit_code === EXIT.interrupted) return;
  const event = exit_code === EXIT.allVerified ? "finished" : exit_code === EXIT.someLeft ? "waiting" : "failed";
  const detail = joinLines(stopped && say.summary.stopped[stopped.reason], tally(say, ended));
  await notify(invocation, say, event, title, detail);
}

export async function notify(
  { workspace, language }: Invocation,
  say: RunMessages,
  event: NoticeEvent,
  task: string,
  detail: string,
): Promise<void> {
  const home = userHome();
  if (!home) return;
  const project = nameProject(entryFor(await workspace.runtime()));
  const [title, message] = [`${project.name}: ${say.notice[event]}`, `${task} · ${detail}`];
  for (const failure of (await sendNotification(home, { event, title, message, project }, language)).failures)
    warn(failure);
}
