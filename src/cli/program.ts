import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import { Argument, Command } from "commander";
import { RUN_VARIABLE } from "../run/rules/runner-name.js";
import { invalid } from "../schema/fields.js";
import { HOOKED_HOSTS, HOSTS, hostNamed, namesOf } from "../hosts/registry.js";
import { VERSION } from "../version.js";
import { refuseAgentOfRun } from "../run/guard.js";
import { listArchive, type PageFlags, reindexArchive, searchArchive, showArchived } from "../archive/commands/archive.js";
import { callTool } from "../tools/commands/call.js";
import type { CloseFlags } from "../task/commands/close.js";
import { defineCodeCommands } from "../proof/commands/define.js";
import type { InstallFlags } from "./install/install.js";
import { type GlobalFlags, type Invocation, invoke, report } from "./invocation.js";
import { showOrSwitchMode } from "../plan-mode/commands/mode.js";
import { defineRunCommand } from "../run/commands/define.js";
import { savedWorkspace } from "./install/saved-workspace.js";
import type { ServeFlags } from "./serve/serve.js";
import { showBrief, showStatus } from "../task/commands/status.js";
import { printable } from "./terminal.js";
import { defineTodoCommands } from "../steering/commands/define.js";

/** Any other command would ignore `--task`, so it refuses. A hook never fails, whatever its flags. */
const TAKE_A_TASK = [
  "status",
  "brief",
  "todo",
  "verify",
  "diff",
  "rewind",
  "report",
  "run",
  "trail",
  "export",
  "call",
  "hook",
];

/** These are a person's, so an agent that `run` has started is refused them. */
const DECIDE_WHAT_IS_DONE = ["todo", "verify", "rewind", "close", "import"];

export async function runProgram(argv: string[]): Promise<void> {
  // The root decides the language, and help needs that before the full parse.
  const options = { root: { type: "string" }, scope: { type: "string" } } as const;
  const { root, scope } = parseArgs({ args: argv.slice(2), options, strict: false }).values;
  const text = (flag: unknown): string | undefined => (typeof flag === "string" ? flag : undefined);
  // A host has already given its server and its hooks what was saved for them.
  const saved = ["mcp", "hook"].includes(argv[2] ?? "") ? {} : await savedWorkspace(process.cwd());
  const invocation = await invoke({ root: text(root), scope: text(scope) }, saved);

  const program = defineProgram(invocation, argv).hook("preAction", async (command, action) => {
    Object.assign(invocation.flags, command.opts<GlobalFlags>(), action.name() === "call" && { json: true });
    invocation.caller.session = invocation.flags.session;
    const name = action.parent?.name() === "todo" ? "todo" : action.name();
    if (invocation.flags.task && !TAKE_A_TASK.includes(name)) throw invalid(() => invocation.say.takesNoTask);
    if (process.env[RUN_VARIABLE] && DECIDE_WHAT_IS_DONE.includes(name))
      await invocation.workspace.within({}, refuseAgentOfRun);
  });
  try {
    await program.parseAsync(argv);
  } catch (error) {
    report(invocation, invocation.workspace.failure(error), String);
  }
}

function defineProgram(invocation: Invocation, argv: readonly string[]): Command {
  const { help } = invocation.say;
  const paged = (command: Command): Command =>
    command.option("--limit <n>", help.limit).option("--offset <n>", help.offset);

  const program = new Command("taskkeel")
    .description(help.program)
    .version(VERSION, "-v, --version", help.version)
    .helpOption("-h, --help", help.help)
    .helpCommand(false)
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: (title) => invocation.paint.bold(help.titles[title] ?? title),
    })
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError(help.afterError)
    .option("--root <folder>", help.root)
    .option("--scope <name>", help.scope)
    .option("--session <id>", help.session)
    .option("--task <slug>", help.task)
    .option("--json", help.json)
    .addHelpText("after", `\n${help.examples}`);

  for (const name of ["init", "uninstall"] as const) {
    program
      .command(name)
      .description(help[name])
      .addArgument(new Argument("[host]", help.host).choices(namesOf(HOSTS)))
      .usage(name === "init" ? "[options] [host]" : "[options] <host>\n       taskkeel uninstall --global [host]")
      .option("--global", help.global)
      .option("--dir <folder>", help.dir)
      .option("--dry-run", help.dryRun)
      .action(async (host: string | undefined, flags: InstallFlags) => {
        if (host) {
          const install = await import("./install/install.js");
          install.reportApplied(invocation, await install[name](invocation, hostNamed(HOSTS, host), flags));
        } else if (flags.global) await (await import("./install/offer.js")).forEveryHost(invocation, name, flags);
        else if (name === "uninstall") throw invalid(() => invocation.say.nameAHost(namesOf(HOSTS)));
        else await (await import("./install/offer.js")).offerHosts(invocation, flags);
      });
  }

  program
    .command("doctor")
    .description(help.doctor)
    .option("--dir <folder>", help.dir)
    .action(async (flags: InstallFlags) => (await import("./doctor/doctor.js")).doctor(invocation, flags));

  program
    .command("serve")
    .description(help.serve)
    .option("--port <n>", help.servePort)
    .option("--all", help.serveAll)
    .option("--host <address>", help.address)
    .option("--token <secret>", help.token)
    .option("--open", help.open)
    .option("--attached", help.attached)
    .action(async (flags: ServeFlags) => (await import("./serve/serve.js")).serve(invocation, flags));
  program
    .command("notify")
    .description(help.notify)
    .action(async () => (await import("../notifications/commands/notify.js")).notify(invocation));
  program
    .command("demo")
    .description(help.demo)
    .option("--port <n>", help.port, "0")
    .option("--no-open", help.noOpen)
    .action(async (flags: ServeFlags) => (await import("./serve/serve.js")).demo(invocation, flags));

  program
    .command("mode")
    .description(help.mode)
    .argument("[plan|build]", help.modeName)
    .action((mode?: string) => showOrSwitchMode(invocation, mode));
  program
    .command("status")
    .description(help.status)
    .option("--all", help.statusAll)
    .action(async ({ all }: { all?: boolean }) =>
      all ? (await import("../projects/commands/status-all.js")).showAllProjects(invocation) : showStatus(invocation),
    );
  program
    .command("statusline")
    .description(help.statusLine)
    .addArgument(
      new Argument("[host]", help.statusLineHost).choices(
        namesOf(HOSTS.filter(({ capabilities }) => capabilities.statusLine)),
      ),
    )
    .action(async (host?: string) => (await import("../task/commands/status-line.js")).showStatusLine(invocation, host));
  program
    .command("brief")
    .description(help.brief)
    .action(() => showBrief(invocation));

  defineTodoCommands(program, invocation);
  defineCodeCommands(program, invocation);
  defineRunCommand(program, invocation, argv);

  program
    .command("trail")
    .description(help.trail)
    .helpCommand(false)
    .action(async () => (await import("../trail/commands/trail.js")).showTrail(invocation))
    .command("clear")
    .description(help.trailClear)
    .option("--yes", help.yes)
    .action(async (flags: { yes?: boolean }) => (await import("../trail/commands/trail.js")).clearTrail(invocation, flags));

  program
    .command("close")
    .description(help.close)
    .argument("[slugs...]", help.closeSlugs)
    .option("--idle <days>", help.closeIdle)
    .option("--all", help.closeAll)
    .option("--dry-run", help.dryRun)
    .option("--yes", help.yes)
    .action(async (slugs: string[], flags: CloseFlags) =>
      (await import("../task/commands/close.js")).closeTasks(invocation, slugs, flags),
    );

  const archive = program.command("archive").description(help.archive).helpCommand(false);
  paged(archive.command("list").description(help.archiveList).option("--tag <tag>", help.tag)).action(
    (flags: PageFlags) => listArchive(invocation, flags),
  );
  paged(archive.command("search").description(help.archiveSearch).argument("<words...>", help.words)).action(
    (words: string[], flags: PageFlags) => searchArchive(invocation, words, flags),
  );
  archive
    .command("show")
    .description(help.archiveShow)
    .argument("<slug>", help.slug)
    .argument("[file]", help.file)
    .action((slug: string, file?: string) => showArchived(invocation, slug, file));
  archive
    .command("reindex")
    .description(help.archiveReindex)
    .action(() => reindexArchive(invocation));

  program
    .command("import")
    .description(help.import)
    .argument("<folder>", help.importSource)
    .usage("[options] <folder>\n       taskkeel import [options] <plan file>")
    .option("--dry-run", help.importDryRun)
    .action(async (path: string, { dryRun }: { dryRun?: boolean }) => {
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
        return (await import("../plan-file/commands/import-plan.js")).importPlanFile(invocation, path, dryRun);
      if (dryRun) throw invalid(() => invocation.say.plan.dryRunIsForFiles);
      return (await import("../transfer/commands/transfer.js")).importFolder(invocation, path);
    });
  program
    .command("export")
    .description(help.export)
    .argument("<folder>", help.folder)
    .action(async (folder: string) => (await import("../transfer/commands/transfer.js")).exportFolder(invocation, folder));

  program
    .command("migrate")
    .description(help.migrate)
    .action(async () => (await import("../root/commands/migrate.js")).migrate(invocation));

  program
    .command("call")
    .description(help.call)
    .argument("<tool>", "task_list, task_note, task_archive")
    .argument("[json]", help.arguments)
    .action((tool: string, json?: string) => callTool(invocation, tool, json));
  program
    .command("mcp")
    .description(help.mcp)
    .action(async () => (await import("../mcp/stdio.js")).serveMcpOverStdio(invocation.workspace, invocation.caller));
  program
    .command("hook")
    .description(help.hook)
    .addArgument(new Argument("<host>", help.host).choices(namesOf(HOOKED_HOSTS)))
    // To some hosts any other exit code blocks the agent, so even a mistyped hook exits 0.
    .exitOverride(() => process.exit(0))
    .action(async (which: string) => (await import("./hook.js")).runHook(which, invocation.flags));
  return program;
}
