import fc from "fast-check";
import { expect, it } from "vitest";
import { checkRun } from "./check-run.js";
import { firstWritingPart } from "./read-only.js";
import { readingOf } from "./readings.js";

const TOKENS = [..."\"'`\\$(){}[]<>|&;!*=# \n", "<<E", "$((", "sed ", "awk ", "bash -c ", "xargs ", "if ", "-i", "ls"];

it("judges any text without throwing", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...TOKENS), maxLength: 30 }));
  fc.assert(
    fc.property(text, text, (line, check) => {
      expect(firstWritingPart(line)).not.toBe("");
      expect(readingOf().editsFiles(line, { checks: [check], isProjectFile: () => true })).toBeTypeOf("boolean");
      expect(checkRun(line, check)).toHaveProperty("kind");
    }),
    { seed: 5, numRuns: 2000 },
  );
});
