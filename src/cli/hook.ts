import { userHome } from "../files/user-files.js";
import { answerHook } from "../hosts/hooks/answer-hook.js";
import { HOOKED_HOSTS, hostNamed } from "../hosts/registry.js";
import { WorkspaceService } from "../workspace/service.js";
import { readPayload, writeStdout } from "./stdio.js";

/** Answers one payload. Whatever goes wrong, it exits 0 and the host's agent goes on. */
export async function runHook(host: string, flags: { root?: string; scope?: string } = {}): Promise<void> {
  try {
    const answer = await hookAnswer(host, flags);
    if (answer) await writeStdout(`${answer}\n`);
  } catch (error) {
    console.error(`taskkeel hook: ${error instanceof Error ? error.message : error}`);
  }
}

async function hookAnswer(name: string, { root, scope }: { root?: string; scope?: string }): Promise<string> {
  const host = hostNamed(HOOKED_HOSTS, name);
  const { env } = process;
  const adapter = await host.hooks();
  const workspace = new WorkspaceService({
    cwd: adapter.launchDirectory?.(env) ?? process.cwd(),
    env,
    root,
    scope,
    isRunInProject: true,
    home: userHome(),
  });
  return answerHook(host, workspace, async (): Promise<unknown> => JSON.parse(await readPayload()));
}
