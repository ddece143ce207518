import { parseArgs } from "node:util";
import { Argument, Command } from "commander";
import { defineArchiveCommands } from "../archive/commands/define.js";
import { defineBriefCommand } from "../brief/commands/brief.js";
import { HOOKED_HOSTS, HOSTS, hostNamed, namesOf } from "../hosts/registry.js";
import { defineNotificationCommands } from "../notifications/commands/define.js";
import { defineModeCommands } from "../plan-mode/commands/define.js";
import { defineProofCommands } from "../proof/commands/define.js";
import { defineReportCommand } from "../report/commands/define.js";
import { defineRootCommands } from "../root/commands/define.js";
import { defineRunCommand } from "../run/commands/define.js";
import { refuseAgentOfRun } from "../run/guard.js";
import { RUN_VARIABLE } from "../run/rules/runner-name.js";
import { invalid } from "../schema/fields.js";
import { defineTodoCommands } from "../steering/commands/define.js";
import { defineTaskCommands } from "../task/commands/define.js";
import { defineToolCommands } from "../tools/commands/define.js";
import { defineTrailCommands } from "../trail/commands/define.js";
import { defineTransferCommands } from "../transfer/commands/define.js";
import { VERSION } from "../version.js";
import type { InstallFlags } from "./install/install.js";
import { savedWorkspace } from "./install/saved-workspace.js";
import { type GlobalFlags, type Invocation, invoke, report } from "./invocation.js";
import type { ServeFlags } from "./serve/serve.js";
import { printable } from "./terminal.js";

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

/** In the order of the help. */
const FEATURES: ((program: Command, invocation: Invocation, argv: readonly string[]) => void)[] = [
  defineTaskCommands,
  defineBriefCommand,
  defineTrailCommands,
  defineModeCommands,
  defineTodoCommands,
  defineProofCommands,
  defineReportCommand,
  defineRunCommand,
  defineArchiveCommands,
  defineTransferCommands,
  defineRootCommands,
  defineNotificationCommands,
  defineToolCommands,
];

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
    report(invocation, invocation.workspace.failure(error));
  }
}

export function defineProgram(invocation: Invocation, argv: readonly string[]): Command {
  const { help } = invocation.say;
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
    .command("demo")
    .description(help.demo)
    .option("--port <n>", help.port, "0")
    .option("--no-open", help.noOpen)
    .action(async (flags: ServeFlags) => (await import("./serve/serve.js")).demo(invocation, flags));

  for (const define of FEATURES) define(program, invocation, argv);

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
