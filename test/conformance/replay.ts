import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { plugin } from "../../src/hosts/opencode/plugin.js";
import { handlers } from "../../src/hosts/pi/extension.js";
import { toJsonLines } from "../../src/schema/json.js";
import { mcpClientWith } from "../support/mcp.js";
import { CLI, taskkeel } from "../support/run.js";
import { scratch } from "../support/scratch.js";
import { stringsIn } from "../support/scripted-model.js";
import { engineSettings, type Input, type Phase, readRecording } from "./recording.js";

type Sender<To> = (input: Extract<Input, { to: To }>) => Promise<string>;

/** Each way in to the built Taskkeel. A sender returns all the text that the host would get back. */
const SENDERS: {
  [To in Input["to"]]: (host: string, folder: string, env: Record<string, string>) => Promise<Sender<To>>;
} = {
  process:
    async (host, cwd, env) =>
    async ({ payload }) =>
      (await taskkeel(["hook", host], { cwd, env, input: JSON.stringify(payload) })).stdout,

  async server(_host, folder, env) {
    const { client } = await mcpClientWith(env, join(folder, ".taskkeel"));
    return async ({ call }) => stringsIn((await client.callTool(call)).content);
  },

  async plugin(_host, directory) {
    const prompts: unknown[] = [];
    const session = { get: async () => ({}), promptAsync: async (prompt: unknown) => prompts.push(prompt) };
    const hooks = plugin({ client: { session }, directory }, { node: process.execPath, cli: CLI, env: {} });
    onTestFinished(() => hooks.dispose());
    return async ({ hook, args }) => {
      // A hook answers by changing its arguments, by throwing, or by sending a prompt.
      const before = stringsIn(args).split("\n");
      const thrown = await hooks[hook](...args).catch(String);
      const added = stringsIn(args)
        .split("\n")
        .filter((line) => !before.includes(line));
      return stringsIn([added, thrown, prompts.splice(0)]);
    };
  },

  async extension(_host, cwd) {
    const all = handlers({ node: process.execPath, cli: CLI, env: {} });
    // A reload closes the server, and leaves the session as it is.
    onTestFinished(() => all.session_shutdown({ reason: "reload" }, { cwd }));
    return async ({ hook, event, session: { id, model } }) =>
      stringsIn(await all[hook](event, { cwd, model, sessionManager: { getSessionId: () => id } }));
  },

  async engine(_host, folder) {
    const child = spawn(process.execPath, [
      resolve("dist/astrbot.cjs"),
      scratch(),
      JSON.stringify(engineSettings(folder)),
    ]);
    onTestFinished(() => void child.kill());
    const { url, token } = JSON.parse((await once(createInterface({ input: child.stdout }), "line"))[0]);
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    return async ({ payload }) =>
      (await fetch(new URL("hook", url), { method: "POST", headers, body: JSON.stringify(payload) })).text();
  },
};

/** Sends a host's recording to the built Taskkeel in a new project, and returns the answers of each phase. */
export async function replay(host: string) {
  const home = scratch({ "my project/.git/HEAD": "ref: refs/heads/main\n" });
  const folder = join(home, "my project");
  const cli = async (...args: string[]) => {
    const { code, stdout } = await taskkeel(args, { cwd: folder });
    expect(code, stdout).toBe(0);
    return stdout;
  };
  const senders = new Map<string, Sender<never>>();
  const answers: Record<Phase, string[]> = { work: [], plan: [], compaction: [], todos: [] };
  let phase: Phase = "work";

  for (const line of readRecording(host, home)) {
    if ("phase" in line) {
      if (line.phase === "plan" || phase === "plan") await cli("mode", line.phase === "plan" ? "plan" : "build");
      phase = line.phase;
      continue;
    }
    // A command that began when it was recorded would be older than every edit that is replayed, so its times are renewed.
    if (line.appended) {
      mkdirSync(dirname(line.appended.path), { recursive: true });
      const lines = toJsonLines(line.appended.lines).replace(/(?<="started_at_ms":)\d+/g, `${Date.now()}`);
      appendFileSync(line.appended.path, lines);
    }
    if (line.to === "process" && "duration_ms" in line.payload)
      Object.assign(line.payload, { timestamp: new Date().toISOString(), duration_ms: 0 });
    const env = { HOME: home, USERPROFILE: home, ...("env" in line && line.env) };
    const way = JSON.stringify([line.to, env]);
    const send = senders.get(way) ?? (await SENDERS[line.to](host, folder, env));
    senders.set(way, send);
    answers[phase].push(await send(line as never));
  }
  return { answers, cli };
}
