/** Runs the user's own git, and returns its output if it succeeded. */
export function git(cwd: string, args: readonly string[], input?: string): string | undefined {
  // Loaded by need: it would cost every hook process a millisecond or two.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout } = spawnSync("git", args, {
    cwd,
    input,
    env: gitEnvironment(),
    encoding: "utf8",
    windowsHide: true,
  });
  return status === 0 ? stdout.trim() : undefined;
}

/** `path` is relative to `cwd`. */
export function isTrackedByGit(cwd: string, path: string): boolean {
  return git(cwd, ["ls-files", "--error-unmatch", path]) !== undefined;
}

/** Git ran, and failed. */
export class GitError extends Error {}

export interface GitOptions {
  cwd: string;
  /** Beside these, git gets the environment without the variables that would point it at another repository. */
  env?: Record<string, string>;
  input?: Buffer;
  signal?: AbortSignal;
  /** Exit codes other than 0 that are no failure. */
  accepts?: readonly number[];
}

/** Runs the user's own git without blocking. It rejects as soon as `signal` aborts, even if git does not end. */
export function runGit(
  args: readonly string[],
  { cwd, env, input, signal, accepts = [] }: GitOptions,
): Promise<Buffer> {
  const { spawn } = process.getBuiltinModule("node:child_process");
  return new Promise((resolve, reject) => {
    // Ctrl-C goes to a whole process group. A program that stops in its own time must not have git end halfway.
    const detached = process.platform !== "win32" && process.listenerCount("SIGINT") > 0;
    const child = spawn("git", args, { cwd, env: gitEnvironment(env), signal, detached, windowsHide: true });
    const [output, errors]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
    child.on("error", (error) => {
      for (const stream of child.stdio) stream?.destroy();
      child.unref();
      reject(error);
    });
    child.on("close", (code) => {
      if (code === 0 || accepts.includes(code ?? 0)) resolve(Buffer.concat(output));
      else reject(new GitError(Buffer.concat(errors).toString().trim() || `git exited with ${code}`));
    });
    child.stdin.on("error", () => undefined).end(input);
  });
}

/** What `runGit` prints, as trimmed text. */
export async function gitText(args: readonly string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).toString().trim();
}

/** Empty where there is no commit yet. */
export function headCommit(cwd: string): Promise<string> {
  return gitText(["rev-parse", "--quiet", "--verify", "HEAD"], { cwd, accepts: [1] });
}

/** Starts git, and lets it outlive this process. */
export function startGit(args: readonly string[], { cwd, env }: GitOptions): void {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn("git", args, {
    cwd,
    env: gitEnvironment(env),
    stdio: "ignore",
    detached: true,
    windowsHide: true,
  });
  child.on("error", () => undefined).unref();
}

/** For git, and for any program that may start it. */
export function gitEnvironment(own: Record<string, string> = {}): NodeJS.ProcessEnv {
  const redirects = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|\w*OBJECT_DIRECTOR\w+|\w+_PATHSPECS)$/;
  const inherited = Object.entries(process.env).filter(([name]) => !redirects.test(name));
  return { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", ...own };
}
