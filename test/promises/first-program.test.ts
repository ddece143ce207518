import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { openai } from "../support/openai-dialect.js";
import { run } from "../support/run.js";
import { readFile, scratch } from "../support/scratch.js";
import { call, scriptedModel } from "../support/scripted-model.js";

it("compiles and runs a program that was written against the first release", async () => {
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: ["node"], skipLibCheck: true };
  const cwd = scratch({
    "main.mts": readFile("test/promises/first-program/main.ts"),
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  mkdirSync(join(cwd, "node_modules"));
  for (const path of ["package.json", "dist"])
    cpSync(path, join(cwd, "node_modules/taskkeel", path), { recursive: true });
  for (const name of ["@types", "ai", "langchain", "pg"])
    symlinkSync(resolve("node_modules", name), join(cwd, "node_modules", name), "junction");
  const compiled = await run(process.execPath, [resolve("node_modules/typescript/bin/tsc")], { cwd });
  expect(compiled).toMatchObject({ code: 0, stdout: "" });

  const { url, scripts } = await scriptedModel(openai);
  scripts.main.push(
    call("look_up", {}),
    { text: "At six." },
    call("task_list", { action: "start", todos: ["Check the tide"] }),
  );
  expect(await run(process.execPath, ["main.mjs", `${url}/v1`], { cwd })).toMatchObject({
    code: 0,
    stdout: "It ran to its end.\n",
  });
});
