import spawn from "cross-spawn";
import { TREE_VARIABLE, treeSignaller } from "./kill-tree.js";
import { processIds } from "./process-table.js";
import type { Watchdog } from "./watchdog.js";

export interface CommandOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  timeoutMs: number;
  /** Ends the command early. */
  signal?: AbortSignal;
  /** What asks it to end, before it is killed. By default that is SIGTERM. */
  endSignal?: NodeJS.Signals;
  onOutput?: (text: string, stream: "stdout" | "stderr") => void;
  watchdog?: Watchdog;
}

export interface CommandResult {
  /** There is none if it was ended, or could not start. */
  code?: number;
  /** What killed it, if that came from elsewhere. */
  killedBy?: NodeJS.Signals;
  timedOut: boolean;
  /** Why it could not start. */
  error?: NodeJS.ErrnoException;
  /** The end of what it printed. */
  output: string;
}

const KEPT_OUTPUT = 64 * 1024;
const GRACE_MS = 2000;

/** Runs a program to its end, and then ends whatever it left running. Never rejects. */
export function runCommand(
  [program = "", ...args]: readonly string[],
  options: CommandOptions,
): Promise<CommandResult> {
  const { cwd, env = process.env, input, timeoutMs, signal, onOutput, watchdog } = options;
  const result: CommandResult = { timedOut: false, output: "" };
  if (signal?.aborted) return Promise.resolve(result);
  const tag = `${watchdog?.tag ?? ""}${crypto.randomUUID()}`;
  const older = processIds();

  return new Promise((resolve) => {
    // In a process group of its own, its children can be ended with it.
    const child = spawn(program, args, {
      cwd,
      env: { ...env, [TREE_VARIABLE]: tag },
      detached: process.platform !== "win32",
    });
    const signalTree = treeSignaller(child.pid ? [child.pid] : [], tag, older);
    const unwatch = child.pid ? watchdog?.watch(child.pid) : undefined;
    const add = (text: string, stream: "stdout" | "stderr"): void => {
      result.output = (result.output + text).slice(-KEPT_OUTPUT);
      onOutput?.(text, stream);
    };
    let lastResort: NodeJS.Timeout | undefined;
    let hasSignalled = false;
    const end = (): void => {
      if (lastResort) return;
      hasSignalled = signalTree(options.endSignal ?? "SIGTERM");
      lastResort = setTimeout(() => {
        signalTree("SIGKILL");
        for (const stream of child.stdio) stream?.destroy();
      }, GRACE_MS);
    };
    const timeOut = (): void => {
      result.timedOut = true;
      end();
    };
    const timer = setTimeout(timeOut, Math.min(timeoutMs, 2 ** 31 - 1));

    signal?.addEventListener("abort", end);
    for (const name of ["stdout", "stderr"] as const)
      child[name]?.setEncoding("utf8").on("data", (text: string) => add(text, name));
    child.stdin?.on("error", () => undefined).end(input);
    child.on("error", (error) => {
      result.error = error;
      add(`${error.message}\n`, "stderr");
    });
    child.on("exit", (code, killedBy) => {
      if (!lastResort) [result.code, result.killedBy] = [code ?? undefined, killedBy ?? undefined];
      clearTimeout(timer);
      end();
    });
    child.on("close", () => {
      for (const each of [timer, lastResort]) clearTimeout(each);
      if (hasSignalled) signalTree("SIGKILL");
      unwatch?.();
      signal?.removeEventListener("abort", end);
      resolve(result);
    });
  });
}
