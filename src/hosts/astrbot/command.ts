import { describeError } from "../../core/errors.js";
import { lines, oneLine } from "../../core/excerpt.js";
import { recap } from "../../core/recap.js";
import { type Context, inContext } from "../../workspace/context.js";
import { currentMode, modeField, switchEveryScope, switchMode } from "../../workspace/mode.js";
import type { WorkspaceService } from "../../workspace/service.js";
import { ASTRBOT_MESSAGES, type AstrBotMessages } from "./messages.js";

const SHOWN_TASKS = 5;

/** The reply to `/taskkeel <words>`. */
export async function answerCommand(workspace: WorkspaceService, words: string, admin: boolean): Promise<string> {
  const say = ASTRBOT_MESSAGES[await workspace.language()];
  const setting = await workspace.tolerantSetting();
  const [action = "status", reach, ...rest] = words.toLowerCase().match(/\S+/g) ?? [];
  if (action === "status") return inContext(setting, {}, (context) => status(context, say));

  const mode = modeField.find(action);
  if (!mode || (reach ?? "all") !== "all" || rest.length > 0) return say.usage;
  if (!admin) return say.adminsOnly;
  if (reach) await switchEveryScope(setting, mode);
  else await inContext(setting, {}, (context) => switchMode(context, mode));
  return say.switched(setting.m.mode[mode], reach !== undefined || setting.scope === "");
}

async function status(context: Context, say: AstrBotMessages): Promise<string> {
  const { tx, m } = context;
  const tasks = await tx.openTasks();
  return lines(
    say.mode(m.mode[(await currentMode(context)).mode]),
    tasks.length === 0 && say.noTask,
    ...tasks
      .slice(0, SHOWN_TASKS)
      .map((task) =>
        "error" in task ? describeError(task.error, m) : lines(oneLine(task.title), recap(task.todos, m)),
      ),
    tasks.length > SHOWN_TASKS && m.recap.more(tasks.length - SHOWN_TASKS),
  );
}
