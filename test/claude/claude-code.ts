import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { anthropic } from "../support/anthropic-dialect.js";
import { type Install, installedCommand } from "../support/installed.js";
import { run } from "../support/run.js";
import { scratch } from "../support/scratch.js";
import { call, type Step, scriptedModel } from "../support/scripted-model.js";

const CLAUDE = resolve(`test/hosts/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);

export const taskList = (input: object, inputTokens?: number) => call("mcp__taskkeel__task_list", input, inputTokens);
export const taskNote = (input: object, inputTokens?: number) => call("mcp__taskkeel__task_note", input, inputTokens);
export const bash = (command: string, inputTokens?: number) => call("Bash", { command }, inputTokens);

/** A git project, connected by an installed Taskkeel to the real Claude Code, whose model is scripted. */
export async function claudeProject(install?: Install) {
  const bin = installedCommand(install);
  const model = await scriptedModel(anthropic);
  const home = scratch();
  const folder = join(home, "my project");
  mkdirSync(join(folder, "src"), { recursive: true });

  const env = {
    HOME: home,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const taskkeel = (...args: string[]) => run(bin, args, { cwd: folder, env });
  await run("git", ["init", "--quiet"], { cwd: folder, env });
  expect(await taskkeel("init", "claude")).toMatchObject({ code: 0, stderr: "" });

  /** Starts one Claude Code process, which takes prompts until it is ended. */
  function open({ args = [] as string[], cwd = folder, extraEnv = {} } = {}) {
    const flags = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
    const permissions = ["--allowedTools", "Bash", "--permission-mode", "acceptEdits"];
    const child = spawn(CLAUDE, [...flags, ...permissions, ...args], {
      cwd,
      env: { ...env, ...extraEnv },
      stdio: ["pipe", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill());
    const output = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);

    const session = {
      id: "",
      /** Sends a prompt, has the model answer with `steps`, and returns the requests that the model got. */
      async prompt(content: string, ...steps: Step[]) {
        const first = model.requests.length;
        model.scripts.main.push(...steps);
        send({ type: "user", message: { role: "user", content } });
        for (;;) {
          const line = await output.next();
          if (line.done) throw new Error("Claude Code ended without a result.");
          const message = JSON.parse(line.value);
          if (message.type === "control_request") {
            const response = { behavior: "allow", updatedInput: message.request.input };
            send({
              type: "control_response",
              response: { subtype: "success", request_id: message.request_id, response },
            });
          }
          if (message.type !== "result") continue;
          expect(message).toMatchObject({ is_error: false });
          expect(model.scripts.main).toEqual([]);
          session.id = message.session_id;
          return model.requests.slice(first);
        }
      },
      async end() {
        child.stdin.end();
        await once(child, "close");
      },
    };
    return session;
  }

  const status = async (...args: string[]) => JSON.parse((await taskkeel("status", "--json", ...args)).stdout);
  return { home, folder, model, taskkeel, status, open };
}
