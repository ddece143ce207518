import { userHome } from "../files/user-files.js";
import { MESSAGES, type Messages } from "../messages/index.js";
import type { Language } from "../messages/language.js";
import type { Caller, Reply } from "../tools/rules/api.js";
import { WorkspaceService } from "../workspace/service.js";
import { CLI_MESSAGES, type CliMessages } from "./messages/index.js";
import { type Paint, paintFor, print, printable, printableJson, progressReporter } from "./terminal.js";

export interface GlobalFlags {
  root?: string;
  scope?: string;
  session?: string;
  task?: string;
  json?: boolean;
}

/** What every command starts from. */
export interface Invocation {
  flags: GlobalFlags;
  workspace: WorkspaceService;
  caller: Caller;
  language: Language;
  m: Messages;
  say: CliMessages;
  paint: Paint;
}

export async function invoke(flags: GlobalFlags, saved: Pick<GlobalFlags, "root" | "scope"> = {}): Promise<Invocation> {
  const workspace = new WorkspaceService({
    cwd: process.cwd(),
    env: { TASKKEEL_ROOT: saved.root, TASKKEEL_SCOPE: saved.scope, ...process.env },
    root: flags.root,
    scope: flags.scope,
    isRunInProject: true,
    home: userHome(),
    onWarning: warn,
    onIndexProgress: progressReporter((done, total) => CLI_MESSAGES[language].indexing(done, total)),
  });
  const language = await workspace.language();
  return {
    flags,
    workspace,
    caller: { session: flags.session },
    language,
    m: MESSAGES[language],
    say: CLI_MESSAGES[language],
    // Setting up `process.stdout` takes milliseconds, which the status line does without.
    get paint() {
      return paintFor(process.stdout);
    },
  };
}

export function warn(message: string): void {
  console.error(`${paintFor(process.stderr).yellow("taskkeel:")} ${printable(message)}`);
}

/** Prints a reply, as JSON if that was asked for, and makes a failure the exit code. With no `view` it prints the text. */
export function report<Data>(
  { flags }: Invocation,
  reply: Reply<Data>,
  view: (data: Data & { text: string }) => string = ({ text }) => text,
): void {
  if (!reply.ok) process.exitCode = 1;
  if (flags.json) print(printableJson(reply));
  else if (reply.ok) print(view(reply));
  else console.error(`${paintFor(process.stderr).red("taskkeel:")} ${printable(reply.error)}`);
}
