import { answerHook } from "../hosts/answer-hook.js";
import { HOSTS, type HostName } from "../hosts/registry.js";
import { WorkspaceService } from "../workspace/service.js";
import { readStdin } from "./stdin.js";

/** Answers one payload. Whatever goes wrong, it exits 0 and the host's agent goes on. */
export async function runHook(host: HostName, { root, scope }: { root?: string; scope?: string }): Promise<void> {
  const { env } = process;
  try {
    const adapter = await HOSTS[host].hooks();
    const workspace = new WorkspaceService({ cwd: adapter.launchDirectory(env) ?? process.cwd(), env, root, scope });
    const answer = await answerHook(adapter, workspace, async (): Promise<unknown> => JSON.parse(await readStdin()));
    if (answer) console.log(answer);
  } catch (error) {
    console.error(`taskkeel hook: ${error instanceof Error ? error.message : error}`);
  }
}
