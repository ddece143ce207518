import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readFile, scratch } from "../../test/support/scratch.js";
import { replaceFile } from "./replace-file.js";

it.skipIf(process.platform === "win32")("keeps a link and its target's mode, and makes a missing target", () => {
  const folder = scratch({ "real/shared": "old" });
  chmodSync(join(folder, "real/shared"), 0o666);
  for (const name of ["shared", "new"]) {
    symlinkSync(`real/${name}`, join(folder, name));
    replaceFile(join(folder, name), name, { mode: 0o600 });
    expect([lstatSync(join(folder, name)).isSymbolicLink(), readFile(folder, `real/${name}`)]).toEqual([true, name]);
  }
  expect(["shared", "new"].map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o666, 0o600]);
});

it("leaves nothing behind when it fails or is called off", () => {
  const folder = scratch({ file: "old", "folder/inner": "" });
  expect(() => replaceFile(join(folder, "folder"), "new")).toThrow();
  expect(replaceFile(join(folder, "file"), "new", { onlyIf: () => false })).toBe(false);
  expect([readdirSync(folder).sort(), readFile(folder, "file")]).toEqual([["file", "folder"], "old"]);
});
