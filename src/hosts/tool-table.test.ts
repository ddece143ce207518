import { expect, it } from "vitest";
import { patchedFile } from "./tool-table.js";

it.each([
  ["*** Begin Patch\r\n*** Update File: my notes.md\r\n+*** Add File: quoted\r\n*** End Patch", "my notes.md"],
  ["*** Update File: a.md\n*** Move to: b.ts", undefined],
  ["*** Add File: a.md\n+x\n  *** Delete File: b.ts", undefined],
])("finds the one file that %j changes: %s", (patch, file) => {
  expect(patchedFile(patch)).toBe(file);
});
