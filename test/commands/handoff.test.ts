import { expect, it } from "vitest";
import { repository } from "../support/repository.js";
import { readTree, scratch } from "../support/scratch.js";

async function handedOver() {
  const [{ main: home }, { main: away }] = [await repository(), await repository()];
  await home.work();
  await home.cli("mode", "plan");
  const send = async (from: typeof home, to: typeof home) => {
    const folder = scratch();
    expect(await from.cli("export", folder, "--task", "pier")).toMatchObject({ code: 0 });
    return { folder, ...(await to.cli("import", folder)) };
  };
  const note = async (where: typeof home, text?: string, workspace_slug = "pier") =>
    (await where.call("task_note", { file: "note", text, workspace_slug })).text;
  return { home, away, send, note, first: await send(home, away) };
}

it("exports one task alone, without sessions, the mode or the user's messages", async () => {
  const { away, first } = await handedOver();
  const files = readTree(first.folder, /^state\/(journal|lock|indexes)|gitignore/);
  expect(new Set(Object.keys(files).map((path) => path.split("/")[0]))).toEqual(new Set(["current"]));
  expect(JSON.stringify(files)).not.toContain("Mend the pier");
  expect(await away.call("task_list", { action: "status" })).toMatchObject({
    slug: "pier",
    mode: "build",
    text: expect.stringContaining("rotten"),
  });
});

it("takes the task back after work elsewhere, and is not set back by an older copy", async () => {
  const { home, away, send, note, first } = await handedOver();
  await note(away, "Done abroad");
  expect(await send(away, home)).toMatchObject({ code: 0, stdout: expect.stringContaining("Tasks updated: 1.") });
  expect((await home.cli("import", first.folder)).stdout).toContain("Already there: 1.");
  expect(await note(home)).toContain("Done abroad");
  expect((await home.call("task_list", { action: "list_checkpoints" })).checkpoints).toMatchObject([
    { name: "before-import" },
  ]);

  await away.call("task_list", { action: "advance", id: 1 });
  await send(away, home);
  expect((await home.cli("archive", "list")).stdout).toMatch(/pier +1\/1/);
});

it("keeps both versions if both have moved, once", async () => {
  const { home, away, send, note } = await handedOver();
  await note(away, "Theirs");
  await note(home, "Ours");
  const { stdout, folder } = await send(away, home);
  expect(stdout).toMatch(/\bpier\b.*\bpier_2\b/);
  expect((await home.cli("import", folder)).stdout).toContain("Already there: 1.");
  expect([await note(home), await note(home, undefined, "pier_2")]).toEqual(["Ours\n", "Theirs\n"]);
});

it("updates an untouched fork, and the sender's own task when that fork comes back", async () => {
  const { home, away, send, note } = await handedOver();
  await note(home, "Ours");
  for (const text of ["First", "Second"]) {
    await note(away, text);
    await send(away, home);
  }
  expect(await home.call("task_list", { action: "status" })).toMatchObject({ open_count: 2 });
  await note(home, "Third", "pier_2");
  const folder = scratch();
  await home.cli("export", folder, "--task", "pier_2");
  expect((await away.cli("import", folder)).stdout).toMatch(/^Tasks updated: 1/);
  expect(await note(away)).toMatch(/First.*Second.*Third/s);
});

it("reopens a task that was closed while it was away, and exports into no folder of other files", async () => {
  const { home, away, send, note } = await handedOver();
  await home.cli("close", "pier");
  expect(await home.call("task_list", { action: "advance", id: 1 }, "--session", "s")).toMatchObject({
    code: "task_archived",
  });
  await note(away, "Done abroad");
  await send(away, home);
  expect(await home.call("task_list", { action: "status" })).toMatchObject({
    slug: "pier",
    text: expect.stringContaining("Done abroad"),
  });
  expect(await home.cli("export", ".", "--task", "pier")).toMatchObject({ code: 1 });
});
