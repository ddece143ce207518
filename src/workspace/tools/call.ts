import type { Caller } from "../../core/api.js";
import { TaskkeelError } from "../../core/errors.js";
import { oneLine } from "../../core/excerpt.js";
import { isToolName, readArguments, TOOL_NAMES } from "../../core/tools.js";
import { findTaskToRead } from "../binding.js";
import { inContext, type Setting } from "../context.js";
import { settleTask } from "../lifecycle.js";
import { taskArchive } from "./task-archive.js";
import { taskList } from "./task-list.js";
import { taskNote } from "./task-note.js";

export async function callTool(
  setting: Setting,
  caller: Caller,
  tool: string,
  given: unknown,
): Promise<{ text: string }> {
  if (!isToolName(tool))
    throw new TaskkeelError("unknown_tool", (m) => m.mustBeOneOf("tool", TOOL_NAMES, oneLine(tool, 60)));
  switch (tool) {
    case "task_list": {
      const args = readArguments(tool, given);
      // These bring the task up to date themselves, and must not find it archived from under them.
      if (args.action !== "update" && args.action !== "advance" && args.action !== "complete") {
        await settle(setting, caller, args.action === "start" ? undefined : args.workspace_slug);
      }
      return inContext(setting, caller, (context) => taskList(context, args));
    }
    case "task_note": {
      const args = readArguments(tool, given);
      const reply = await inContext(setting, caller, (context) => taskNote(context, args));
      await settle(setting, caller, args.workspace_slug);
      return reply;
    }
    case "task_archive": {
      const args = readArguments(tool, given);
      await settle(setting, caller, args.slug);
      return taskArchive(setting, caller, args);
    }
  }
}

/** Best effort and on its own, so that a read still works on a read-only disk. The call reports any damage. */
async function settle(setting: Setting, caller: Caller, slug?: string): Promise<void> {
  await inContext(setting, caller, async (context) => {
    const task = await findTaskToRead(context, slug);
    if (task) await settleTask(context, task);
  }).catch(() => undefined);
}
