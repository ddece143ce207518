import { expect, it } from "vitest";
import { failure, testWorkspace, todos } from "../../test/support/workspace.js";

async function started() {
  const workspace = testWorkspace();
  await workspace.list("start", { workspace_slug: "a", ...todos("Rig") });
  return workspace;
}

it("appends entries to a note as an editor left it", async () => {
  const { note, write } = await started();
  write("current/01_research.md", "\ufefffirst\r\n\r\n\r\n");
  await note({ file: "research", text: "\n    indented\r\nsecond  " });
  expect(await note({ file: "01_research.md" })).toMatchObject({
    text: "first\n\n    indented\nsecond\n",
    truncated: false,
  });
});

it("keeps every text that it replaces", async () => {
  const { note, archive } = await started();
  for (const text of ["one", "two", "three"]) await note({ file: "design", text, replace: true });
  expect(await note({ file: "design" })).toMatchObject({ content: "three\n" });
  expect(await archive("read", { slug: "a", file: "02_design.replaced-1.md" })).toMatchObject({ content: "one\n" });
  expect(await archive("read", { slug: "a", file: "02_design.replaced-2.md" })).toMatchObject({ content: "two\n" });
  expect(await note({ file: "design", replace: true })).toEqual(failure("invalid_argument", "text"));
});

it("reads in pages that never split a character", async () => {
  const { note } = await started();
  await note({ file: "note", text: `${"a".repeat(7999)}𠮷b` });
  expect(await note({ file: "note" })).toMatchObject({
    content: "a".repeat(7999),
    truncated: true,
    next_offset: 7999,
    text: expect.stringContaining("offset 7999"),
  });
  expect(await note({ file: "note", offset: 7999 })).toMatchObject({ content: "𠮷b\n", truncated: false });
});

it("refuses a write or a note past its limit", async () => {
  const { note, write, read } = await started();
  expect(await note({ file: "note", text: "长".repeat(350_000) })).toEqual(
    failure("limit_exceeded", "text is over the limit of 1 MiB"),
  );
  write("current/04_note.md", "a".repeat(8 * 1024 * 1024));
  expect(await note({ file: "note", text: "b" })).toEqual(
    failure("limit_exceeded", "04_note.md is over the limit of 8 MiB"),
  );
  expect(read("current/04_note.md")).toHaveLength(8 * 1024 * 1024);
});

it("leaves a note that is not UTF-8 alone, and still gives the rest of the brief", async () => {
  const { note, list, write } = await started();
  write("current/04_note.md", Buffer.from([0xb1, 0xb8, 0xcd, 0xfc]));
  expect(await note({ file: "note", text: "more" })).toEqual(failure("damaged_file", "04_note.md"));
  expect(await list("status")).toMatchObject({ text: expect.stringMatching(/#1 Rig.*Cannot read .*04_note\.md/s) });
});
