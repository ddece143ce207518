import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { parsingFile } from "./errors.js";
import { skipUnusable } from "./unusable.js";

it("passes over a file that is missing or damaged", async () => {
  const damaged = async () => parsingFile("state.json", () => JSON.parse("{"));
  expect(await readFile("no such file").catch(skipUnusable)).toBeUndefined();
  expect(await damaged().catch(skipUnusable)).toBeUndefined();
});

it("does not take a fault in the code for such a file", async () => {
  const fault = new TypeError("todo is undefined");
  await expect(Promise.reject(fault).catch(skipUnusable)).rejects.toBe(fault);
});
