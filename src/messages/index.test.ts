import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { readFile } from "../../test/support/scratch.js";

it.each(["src/messages/index.ts", "src/cli/messages/index.ts"])(
  "%s joins no two messages of one name",
  async (index) => {
    const joined = readFile(index).match(/\w+Messages(?=\[language\],)/g) ?? [];
    const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) =>
      /messages(\.ts|.(common|program)\.ts)$/.test(file),
    );
    const exported = Object.assign({}, ...(await Promise.all(files.map((file) => import(`../${file}`)))));
    const keys = joined.flatMap((name) => Object.keys(exported[name].en).filter((key) => key !== "help"));
    expect(joined.length).toBeGreaterThan(5);
    expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
  },
);
