import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readTree, scratch, writeFiles } from "../../../test/support/scratch.js";
import { testWorkspace } from "../../../test/support/workspace.js";
import { FileStore } from "../files/file-store.js";

it("joins the parts of a session of version 0.1, and stores them anew only with the first write", async () => {
  const said = { at: "2026-03-14T12:00:00.000Z", session: "S", kind: "message", text: "Mend it" };
  const old = {
    "state/sessions/%53.json": '{"task":{"id":"1"},"plan":"Oak","native":[]}\n',
    "state/memories/%53.json": '{"told":{"task":"1"},"calls":["a"]}\n   ',
    "state/memories/stand-in%20current.json": '{"known":{"title":"Pier"}}\n',
    "state/processes/p.json": '{"session":"S"}\n',
    "state/trails/trail-0123456789.jsonl": `${JSON.stringify(said)}\n`,
    "state/activity.jsonl": '{"ts":"2026-03-14T12:00:01.000Z","kind":"denial","detail":"rm","session":"S"}\n',
  };
  const root = scratch(old);
  const store = new FileStore(root);
  const read = () =>
    store.transact("", async (tx) => [
      await tx.listSessions(),
      await tx.readSessionLog("S"),
      await tx.readRecord("callers", "current"),
    ]);
  const converted = await read();
  expect(converted).toMatchObject([
    [
      {
        id: "S",
        at: "2026-03-14T12:00:01.000Z",
        binding: { task: { id: "1" }, pendingPlan: "Oak", nativeTodos: [] },
        memory: { lastSent: { task: "1" }, handledCalls: ["a"], hostProcess: "p" },
      },
    ],
    [said, { kind: "activity", action: "denial", detail: "rm" }],
    { lastRead: { title: "Pier" } },
  ]);
  expect(readTree(root)).toEqual(old);

  await store.transact("", (tx) => tx.writeMode("build"));
  await store.close();
  expect(await read()).toEqual(converted);
  expect(Object.keys(readTree(root)).filter((path) => path in old)).toEqual([]);
});

it("tells a session of version 0.1 only of the note that was really edited", async () => {
  const workspace = testWorkspace();
  const { list, note } = workspace.as({ session: "s" });
  await list("start", { todos: ["[-] Rig", "Sail"] });
  await note({ file: "note", text: "a", replace: true });
  const { binding, memory } = JSON.parse(workspace.read("state/session/s/state.json"));
  rmSync(join(workspace.root, "state/session"), { recursive: true });
  writeFiles(workspace.root, {
    "state/sessions/s.json": JSON.stringify(binding),
    "state/memories/s.json": JSON.stringify({
      told: { ...memory.lastSent, notes: { research: 0, design: 0, note: 4939 } },
    }),
    "current/02_design.md": "Oak",
  });
  const reply = JSON.stringify(await list("advance", { id: 1 }));
  expect(reply.match(/the \w+ file was edited/g)).toEqual(["the design file was edited"]);
});
