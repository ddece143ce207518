import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { expect, it } from "vitest";
import { invoke } from "../src/cli/invocation.js";
import { CLI_MESSAGES } from "../src/cli/messages/index.js";
import { defineProgram } from "../src/cli/program.js";
import { CONFIG_FIELDS } from "../src/config/rules/config.js";
import { repository } from "./support/repository.js";
import { taskkeel } from "./support/run.js";
import { readFile, scratch, writeFiles } from "./support/scratch.js";

// `npm run test:update` rewrites the parts of the manual that come from the code.

it.each([
  [
    "README.md",
    "en",
    "The CSV importer loses rows. Fix it, but never touch the billing tables.",
    "Rows are lost because the reader splits quoted commas. Do not rerun the migration: it empties the table.",
    "carry on",
  ],
  [
    "README.zh-CN.md",
    "zh",
    "CSV 导入会丢行。请修好它，但不要动账单表。",
    "丢行是因为读取时把引号里的逗号也拆开了。不要重跑迁移脚本，它会清空整张表。",
    "继续",
  ],
])("shows in %s what Codex really gets after Claude Code", async (page, language, request, finding, next) => {
  const { at, main, env } = await repository();
  const { hook } = at(main.cwd, { TASKKEEL_LANGUAGE: language });
  await hook("UserPromptSubmit", { prompt: request });
  await hook("Stop", { last_assistant_message: finding });
  writeFiles(main.cwd, { "src/importer.ts": "" });
  const tests = { tool_name: "Bash", tool_input: { command: "npm test | tail -3" } };
  await hook("PostToolUse", {
    ...tests,
    tool_response: { stdout: "not ok 2 - keeps quoted commas\n# pass 11\n# fail 1" },
  });
  await hook("StopFailure", { error: "rate_limit" });
  const input = JSON.stringify({
    hook_event_name: "UserPromptSubmit",
    session_id: "next",
    cwd: main.cwd,
    prompt: next,
  });
  const answer = await taskkeel(["hook", "codex"], {
    cwd: main.cwd,
    env: { ...env, TASKKEEL_LANGUAGE: language },
    input,
  });
  const brief = JSON.parse(answer.stdout).hookSpecificOutput.additionalContext.replace(
    /\d{4}-\d\d-\d\d \d\d:\d\d/,
    "2026-03-14 17:42",
  );
  await expect(readFile(page).replace(/(?<=```text\n).*?(?=\n```)/s, brief)).toMatchFileSnapshot(`../${page}`);
});

it("lists every command and flag", async () => {
  const program = defineProgram({ ...(await invoke({ root: scratch() })), language: "en", say: CLI_MESSAGES.en }, []);
  const code = (text: string) => `\`${text.replaceAll("|", "\\|")}\``;
  const rows = (command: Command, above: string[]): string[] => {
    const words = [...above, command.name()];
    const args = command.registeredArguments.map((each) => (each.required ? `<${each.name()}>` : `[${each.name()}]`));
    const flags = command.options.filter(({ hidden }) => !hidden).map(({ long = "" }) => code(long));
    const own = `| ${code([...words, ...args].join(" "))} | ${command.description()} | ${flags.join(" ")} |\n`;
    return [own, ...command.commands.flatMap((each) => rows(each, words))];
  };
  const table = program.commands.flatMap((command) => rows(command, [])).join("");
  await expect(readFile("docs/cli.md").replace(/(?<=\|---\|\n)(\|.*\n)*/, table)).toMatchFileSnapshot("../docs/cli.md");
});

it("explains every config key and error code", () => {
  const codes = readFile("src/errors/error-codes.ts").match(/(?<=\| ")\w+/g) ?? [];
  const missing = (page: string, names: string[]) => names.filter((name) => !readFile(page).includes(`\`${name}\``));
  expect([...missing("docs/files.md", Object.keys(CONFIG_FIELDS)), ...missing("docs/tools.md", codes)]).toEqual([]);
});

it("has no link that leads nowhere", () => {
  const pages = [".", "docs", "plugins/astrbot"].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".md"))
      .map((name) => join(folder, name)),
  );
  const anchorsIn = (page: string) =>
    readFile(page)
      .match(/(?<=^#+ ).*/gm)
      ?.map((heading) =>
        heading
          .toLowerCase()
          .replace(/[^\p{L}\d _-]/gu, "")
          .replaceAll(" ", "-"),
      );
  const broken = pages.flatMap((page) =>
    [...readFile(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsIn(target)?.includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
