import { expect, it } from "vitest";
import { CONFIG_FIELDS } from "../../src/config/rules/config.js";
import { createApp } from "../../src/http/app.js";
import { toolDefinitions } from "../../src/index.js";
import { run, taskkeel } from "../support/run.js";
import { readFile } from "../support/scratch.js";
import { testWorkspace } from "../support/workspace.js";

// Programs depend on all that is recorded in surface/. A line may be added there (`vitest --update`), and never taken away.

const recorded = (name: string, lines: string[]) =>
  expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(`surface/${name}.txt`);

it("keeps its exports and their types", async () => {
  const lines: string[] = [];
  // The declarations for `import` only export those for `require` again.
  const entries = Object.entries<{ require: { types: string } }>(JSON.parse(readFile("package.json")).exports);
  for (const [subpath, entry] of entries) {
    const name = `taskkeel${subpath.slice(1)}`;
    const program = `console.log(Object.keys(await import("${name}")).join(" "))`;
    const values = (await run(process.execPath, ["--input-type=module", "--eval", program])).stdout.match(/\w+/g) ?? [];
    const declared =
      readFile(entry.require.types)
        .match(/(?<=^export (type )?\{)[^}]*|(?<=^export (interface|type) )\w+/gm)
        ?.join() ?? "";
    const typeNames = declared.match(/\b[A-Z]\w+/g)?.filter((type) => !values.includes(type)) ?? [];
    lines.push(...values.map((value) => `${name} ${value}`), ...typeNames.sort().map((type) => `${name} type ${type}`));
  }
  await recorded("exports", lines);
});

it("keeps its commands and flags", async () => {
  async function describeCommand(words: string[]): Promise<string[]> {
    const help = (await taskkeel([...words, "--help"])).stdout;
    const section = (title: string) => help.split(`\n${title}:\n`)[1]?.split("\n\n")[0] ?? "";
    const below = section("Commands").match(/(?<=^ {2})\w+/gm) ?? [];
    const flags =
      section("Options")
        .match(/(?<=^ {2})-.*?(?= {2})/gm)
        ?.filter((flag) => !flag.includes("--help")) ?? [];
    const choices = /choices:([^)]*)/.exec(help)?.[1]?.match(/\w+/g) ?? [];
    const own = [...flags, ...choices].map((each) => ["taskkeel", ...words, each].join(" "));
    const others = await Promise.all(below.map((word) => describeCommand([...words, word])));
    return [/Usage: (.*)/.exec(help)?.[1]?.replace(" [options]", "") ?? "", ...own, ...others.flat()];
  }
  await recorded("commands", await describeCommand([]));
});

it("keeps its tools' schemas and its error codes", async () => {
  const facts = (path: string, value: unknown): string[] =>
    typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([key, inner]) =>
          key === "description"
            ? []
            : facts(Array.isArray(value) || key === "properties" ? path : `${path}.${key}`, inner),
        )
      : [`${path} ${value}`];
  const codes = readFile("src/errors/error-codes.ts").match(/(?<=\| ")\w+/g) ?? [];
  await recorded("tools", [
    ...toolDefinitions().flatMap(({ name, inputSchema }) => facts(name, inputSchema)),
    ...codes.map((code) => `error ${code}`),
  ]);
});

it("keeps its routes and config keys", async () => {
  const { service } = testWorkspace();
  const routes = createApp({ workspace: service, token: "t" }).routes.map(({ method, path }) => `${method} ${path}`);
  await recorded("routes", [...new Set(routes.filter((route) => !/^ALL .*\*/.test(route)))].sort());
  await recorded("config", Object.keys(CONFIG_FIELDS));
});
