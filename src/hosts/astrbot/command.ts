import { describeError } from "../../errors/errors.js";
import { currentMode, modeField, switchMode } from "../../plan-mode/mode.js";
import { switchEveryScope } from "../../plan-mode/scope-modes.js";
import { closeTask } from "../../task/abandoned.js";
import { boundTask, openTaskLines, summarise } from "../../task/binding.js";
import { changeTaskByHand, saveUndoCheckpoint } from "../../task/lifecycle.js";
import { recentOpenTasks } from "../../task/open-tasks.js";
import { mayChange } from "../../task/ownership.js";
import { recap } from "../../task/rules/recap.js";
import { isOpen, type Task } from "../../task/rules/task.js";
import { isFinished } from "../../task/rules/todo.js";
import { withStatus } from "../../task/rules/todo-list.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import type { Context } from "../../workspace/context.js";
import { withTransaction } from "../../workspace/transaction.js";
import type { Chat } from "./chat.js";
import { oldPlugins } from "./irmia.js";
import { ASTRBOT_MESSAGES, type AstrBotMessages } from "./messages.js";
import type { Plugin } from "./settings.js";
import { moveTask, type Stranded, strandedTasks } from "./stranded.js";

const SHOWN_TASKS = 5;
const CHINESE_WORDS = new Map([
  ["状态", "status"],
  ["取消", "cancel"],
  ["归档", "archive"],
  ["接手", "adopt"],
]);

/** The reply to `/taskkeel <words>`. */
export async function answerCommand(plugin: Plugin, chat: Chat, words: string, admin: boolean): Promise<string> {
  const { workspace, caller } = chat;
  const say = ASTRBOT_MESSAGES[await workspace.language()];
  const runtime = await workspace.lenientRuntime();
  const [, word = "status", name = ""] = /^(\S+)\s*(.*)$/s.exec(words.trim()) ?? [];
  const action = CHINESE_WORDS.get(word) ?? word.toLowerCase();

  if (action === "cancel" || action === "archive")
    return withTransaction(runtime, caller, (context) => endTask(context, action, name, say));
  if (action === "adopt") return adopt(chat, name, say);
  if (action === "status") {
    const stranded = (await strandedTasks(chat)).filter(({ isTheirs }) => isTheirs);
    return joinLines(
      await withTransaction(runtime, {}, (context) => status(context, say)),
      stranded.length > 0 && say.stranded(stranded.length, plugin.shared),
      stranded.length > 0 && strandedNames(chat, stranded.slice(0, SHOWN_TASKS), say),
      ...(admin ? plugin.notices.map((notice) => notice(runtime.m, say)) : []),
      admin && oldPlugins(plugin.data).length > 0 && say.irmiaStillInstalled,
    );
  }

  const mode = modeField.find(action);
  if (!mode || !/^(all)?$/i.test(name)) return say.usage;
  if (!admin) return say.adminsOnly;
  if (name) await switchEveryScope(runtime, mode);
  else await withTransaction(runtime, {}, (context) => switchMode(context, mode));
  return say.switched(runtime.m.mode[mode], name !== "" || runtime.scope === "");
}

function nameOf({ title, slug }: Task): string {
  return `${oneLine(title, 100)} (${slug})`;
}

/** A task from outside a group may be private, so it is not named there, even to one who may move it. */
function strandedNames({ isPrivate }: Chat, stranded: Stranded[], say: AstrBotMessages): string {
  return isPrivate ? joinLines(...stranded.map(({ task }) => `- ${nameOf(task)}`)) : say.namedInPrivate;
}

async function status(context: Context, say: AstrBotMessages): Promise<string> {
  const { m } = context;
  const { tasks, total } = await recentOpenTasks(context);
  return joinLines(
    say.mode(m.mode[(await currentMode(context)).mode]),
    tasks.length === 0 && say.noTask,
    ...tasks
      .slice(0, SHOWN_TASKS)
      .map((task) => ("error" in task ? describeError(task.error, m) : joinLines(nameOf(task), recap(task.todos, m)))),
    total > SHOWN_TASKS && m.recap.more(total - SHOWN_TASKS),
  );
}

/** `archive` puts a task away as it stands. `cancel` first marks the steps that are left as cancelled. */
async function endTask(
  context: Context,
  action: "cancel" | "archive",
  name: string,
  say: AstrBotMessages,
): Promise<string> {
  const { tx, m, now } = context;
  const { tasks, total } = await recentOpenTasks(context);
  const readable = tasks.filter((each) => "id" in each);
  const task = name ? await tx.findOpen(checkName("task", name)) : await taskMeant(context, readable);
  if (!task) {
    const listed = openTaskLines(summarise(context, tasks), total, m);
    return total === 0 ? say.noTask : joinLines(name && m.unknownTask(name), say.nameOne(action), listed);
  }
  if (!mayChange(context, task)) return say.notYours(nameOf(task));
  if (action === "archive") return say.archived(nameOf(await closeTask(context, task)));

  await saveUndoCheckpoint(context, task, "before-cancel");
  const todos = task.todos.map((todo) => (isFinished(todo) ? todo : withStatus(todo, "cancelled", now)));
  const { task: cancelled } = await changeTaskByHand(context, task, { ...task, todos }, false);
  return say.cancelled(nameOf(await closeTask(context, cancelled)));
}

/** The one that the sender is at work on, else the only one that they started, else the only one. */
async function taskMeant(context: Context, open: Task[]): Promise<Task | undefined> {
  const bound = await boundTask(context);
  if (bound && isOpen(bound)) return bound;
  const own = open.filter(({ started_by }) => started_by === context.person?.id);
  return [own, open].find((tasks) => tasks.length === 1)?.[0];
}

async function adopt(chat: Chat, name: string, say: AstrBotMessages): Promise<string> {
  const stranded = await strandedTasks(chat, name);
  if (stranded.length === 0) return say.nothingToAdopt;
  const theirs = stranded.filter(({ isTheirs }) => isTheirs);
  if (theirs.length === 0) return say.mayNotAdopt;
  const [chosen, ...others] = theirs.filter(({ task }) => !name || task.slug === name);
  if (!chosen || others.length > 0) return joinLines(say.nameOne("adopt"), strandedNames(chat, theirs, say));
  await moveTask(chat, chosen, { isAskedFor: true });
  return say.adopted(nameOf(chosen.task));
}
