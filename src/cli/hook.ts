import { userHome } from "../files/user-files.js";
import { answerHook } from "../hosts/hooks/answer-hook.js";
import { HOOKED_HOSTS, hostNamed } from "../hosts/registry.js";
import { WorkspaceService } from "../workspace/service.js";
import { readPayload, writeStdout } from "./stdio.js";

/** Answers one payload. Whatever goes wrong, it exits 0 and the host's agent goes on. */
export async function runHook(name: string, { root, scope }: { root?: string; scope?: string } = {}): Promise<void> {
  try {
    const host = hostNamed(HOOKED_HOSTS, name);
    const { env } = process;
    const cwd = (await host.hooks()).launchDirectory?.(env) ?? process.cwd();
    const workspace = new WorkspaceService({ cwd, env, root, scope, isRunInProject: true, home: userHome() });
    const answer = await answerHook(host, workspace, async (): Promise<unknown> => JSON.parse(await readPayload()));
    if (answer) await writeStdout(`${answer}\n`);
  } catch (error) {
    console.error(`taskkeel hook: ${error instanceof Error ? error.message : error}`);
  }
}
