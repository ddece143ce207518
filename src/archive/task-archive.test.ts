import fc from "fast-check";
import { expect, it } from "vitest";
import { failure, testWorkspace, todos } from "../../test/support/workspace.js";

async function withThreeTasks() {
  const workspace = testWorkspace({ "config.yaml": "archive_list_limit: 2" });
  for (const slug of ["c", "a", "b"])
    await workspace.list("start", { workspace_slug: slug, tags: [slug], ...todos(`[x] Paint hull ${slug}`) });
  return workspace;
}

it("lists and searches in pages no longer than the configured limit", async () => {
  const { archive } = await withThreeTasks();
  expect(await archive("list", { limit: 99 })).toMatchObject({
    archives: [{ slug: "b", summary: "Paint hull b", completed: 1 }, { slug: "a" }],
    has_more: true,
    text: "3 tasks\n- b: Paint hull b [1/1]\n- a: Paint hull a [1/1]\n[More from offset 2]",
  });
  expect(await archive("list", { tag: "c" })).toMatchObject({ archives: [{ slug: "c" }], total: 1, has_more: false });
  expect(await archive("search", { keyword: "hull", offset: 2 })).toMatchObject({
    matches: [{ file: "00_task_state.json" }],
    total: 3,
  });
  expect(await archive("search")).toEqual(failure("invalid_argument", "keyword"));
});

it("reads a file by its short or full name", async () => {
  const { archive } = await withThreeTasks();
  for (const file of [undefined, "work_order", "03_work_order.md"]) {
    expect(await archive("read", { slug: "a", file })).toMatchObject({
      file: "03_work_order.md",
      content: expect.stringContaining("hull a"),
    });
  }
  expect(await archive("read", { slug: "a", file: "nope.md" })).toEqual(failure("not_found", "04_note.md"));
  expect(await archive("read", { slug: "z" })).toEqual(failure("not_found", "z"));
});

it("finds a task by any word of its note, whatever characters that has", async () => {
  const { as, archive } = testWorkspace();
  const { list, note } = as({ session: "s" });
  await list("start", todos("[x] Done"));
  const word = fc.string({ unit: fc.constantFrom(..."ab1Z\"'*+#-_(:^\\%，订单出İß⛵𠮷"), minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(word, async (keyword) => {
      await note({ file: "note", text: `before ${keyword} after`, replace: true });
      expect(await archive("search", { keyword })).toMatchObject({ total: 1 });
    }),
    { seed: 4, numRuns: 150 },
  );
});
