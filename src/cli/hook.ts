import { type HostName, loadHookAdapter } from "../hosts/host.js";
import { WorkspaceService } from "../workspace/service.js";
import { readStdin } from "./stdin.js";

/** Answers one payload. Whatever goes wrong, it exits 0 and the host's agent goes on. */
export async function runHook(host: HostName, { root, scope }: { root?: string; scope?: string }): Promise<void> {
  const { env } = process;
  try {
    const adapter = await loadHookAdapter(host);
    const workspace = new WorkspaceService({ cwd: adapter.launchDirectory(env) ?? process.cwd(), env, root, scope });
    const answer = await adapter.answer(JSON.parse(await readStdin()), {
      env,
      handle: (event) => workspace.handle(event),
    });
    if (answer) console.log(JSON.stringify(answer));
  } catch (error) {
    console.error(`taskkeel hook: ${error instanceof Error ? error.message : error}`);
  }
}
