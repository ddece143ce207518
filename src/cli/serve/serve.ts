import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { playDemo, seedArchive } from "../../demo/play.js";
import { userStatePath } from "../../files/user-files.js";
import { type AppOptions, createApp } from "../../http/app.js";
import { proveKey } from "../../http/guard.js";
import { passOf } from "../../http/proof.js";
import { listen } from "../../http/server.js";
import { defaultToken, randomToken } from "../../http/token.js";
import { entryFor, listProject } from "../../projects/project-list.js";
import { integer } from "../../schema/fields.js";
import { joinLines } from "../../text/lines.js";
import { type Invocation, report } from "../invocation.js";
import { openInBrowser } from "./browser.js";
import { findRunningServer, noteRunningServer } from "./running-server.js";

const DEFAULT_PORT = 4747;

export interface ServeFlags {
  port?: string;
  all?: boolean;
  host?: string;
  token?: string;
  open?: boolean;
  attached?: boolean;
}

interface Access {
  token: string;
  /** A token that the user chose is never printed, since a server's output often goes to a log. */
  isChosen: boolean;
  /** What the server proves itself with. A chosen token may be short enough to be worked out from a proof. */
  key: string;
}

export async function serve(invocation: Invocation, flags: ServeFlags): Promise<void> {
  const { workspace } = invocation;
  const { root, scope } = invocation.flags;
  const chosen = flags.token || process.env.TASKKEEL_TOKEN;
  const home = homedir();
  const token = chosen || defaultToken(home);
  const access = { token, isChosen: Boolean(chosen), key: chosen ? randomToken() : token };
  // Whoever names a root, a scope or a token may mean to share that one workspace.
  const isNarrowed = chosen || root || scope || process.env.TASKKEEL_ROOT || process.env.TASKKEEL_SCOPE;
  const servesAll = flags.all === true || !isNarrowed;
  const runtime = await workspace.lenientRuntime();
  const wanted = { project: entryFor(runtime).id, token, host: flags.host, port: portOf(flags) };

  const running = servesAll && (await findRunningServer(home, wanted, () => listProject(home, runtime, true)));

  if (running) {
    const page = `#/task?project=${wanted.project}`;
    const url = shownAddress(running, access) + page;
    report(invocation, { ok: true, text: invocation.say.agents.alreadyServed(url), url });
    return openInBrowser(withToken(running, token) + page, userStatePath(home));
  }
  await listProject(home, runtime).catch((error: unknown) => workspace.logFault(error, true));
  const url = await start(invocation, flags, access, { workspace, projectsOf: servesAll ? home : undefined });
  if (servesAll) noteRunningServer(home, url, access.key, wanted);
  if (flags.open) openInBrowser(withToken(url, token), userStatePath(home));
  if (flags.attached) process.stdin.on("end", () => process.exit(0)).resume();
}

/** Nothing of the user's is read or written: the root is a temporary folder, which goes when the demo does. */
export async function demo(invocation: Invocation, flags: ServeFlags): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), "taskkeel-demo-"));
  process.once("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.once(signal, () => process.exit(0));

  const language = await invocation.workspace.language();
  const workspace = await seedArchive(root, language);
  const token = randomToken();
  const access = { token, isChosen: false, key: token };
  const url = await start(invocation, flags, access, { workspace, demo: true });
  if (flags.open) openInBrowser(withToken(url, token), root);
  await playDemo(workspace, language);
}

async function start(
  invocation: Invocation,
  flags: ServeFlags,
  access: Access,
  options: Omit<AppOptions, "token">,
): Promise<string> {
  const { say } = invocation;
  const instance = randomToken();
  const pass = await passOf(access.key, instance);
  const app = createApp({ ...options, token: access.token, pass }).get("/proof", proveKey(access.key, instance));
  const server = await listen(flags.host ?? "127.0.0.1", portOf(flags) ?? DEFAULT_PORT, app);

  const url = shownAddress(server, access);
  const text = joinLines(say.dashboardAt(url), access.isChosen && say.addToken, options.demo && say.demoIsScripted);
  report(invocation, { ok: true, text, url });
  return server;
}

function shownAddress(server: string, { token, isChosen }: Access): string {
  return isChosen ? server : withToken(server, token);
}

function withToken(server: string, token: string): string {
  return `${server}?token=${encodeURIComponent(token)}`;
}

function portOf({ port }: ServeFlags): number | undefined {
  return port === undefined ? undefined : integer().read(port, "--port");
}
