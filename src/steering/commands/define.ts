import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import type { TypedFields } from "./todo.js";

export function defineTodoCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  const todo = program.command("todo").description(help.todo).helpCommand(false);
  const change = async (typed: TypedFields[], remove?: string[]): Promise<void> =>
    (await import("./todo.js")).changeTodos(invocation, typed, remove);
  const joined = (words: string[]): string | undefined => words.join(" ") || undefined;
  const split = (ids: string[]): string[] => ids.flatMap((each) => each.split(",")).filter(Boolean);
  const withFields = (command: Command): Command =>
    command
      .option("--before <id>", help.todoBefore)
      .option("--after <ids>", help.todoAfter)
      .option("--parent <id>", help.todoParent)
      .option("--phase <name>", help.todoPhase)
      .option("--check <command>", help.todoCheck)
      .option("--priority <level>", "high, medium, low")
      .option("--detail <text>", help.todoDetail);

  withFields(
    todo.command("add").description(help.todoAdd).argument("<text...>").option("--id <id>", help.todoOwnId),
  ).action((words: string[], { id, ...flags }: TypedFields) => change([{ ...flags, key: id, content: joined(words) }]));
  todo
    .command("done")
    .description(help.todoDone)
    .argument("<ids...>")
    .action((ids: string[]) => change(split(ids).map((id) => ({ id, status: "completed" }))));
  for (const [name, status, description] of [
    ["block", "blocked", help.todoBlock],
    ["skip", "cancelled", help.todoSkip],
  ] as const) {
    todo
      .command(name)
      .description(description)
      .argument("<id>")
      .argument("[reason...]")
      .option("--reason <text>", help.todoReason)
      .action((id: string, words: string[], { reason = joined(words) }: TypedFields) =>
        change([{ id, status, reason }]),
      );
  }
  withFields(todo.command("edit").description(help.todoEdit).argument("<id>").argument("[text...]"))
    .option("--status <status>", "pending, in_progress, completed, blocked, cancelled")
    .option("--reason <text>", help.todoReason)
    .action((id: string, words: string[], flags: TypedFields) => change([{ ...flags, id, content: joined(words) }]));
  todo
    .command("remove")
    .description(help.todoRemove)
    .argument("<ids...>")
    .action((ids: string[]) => change([], split(ids)));
}
