import { expect, it } from "vitest";
import { testWorkspace } from "../../../test/support/workspace.js";
import { createApp } from "../../http/app.js";
import { toolDefinitions } from "../../index.js";

function served(query = "") {
  const app = createApp({ workspace: testWorkspace().service, token: "t" });
  const send = async (path: string, body?: object) => {
    const post = body && { method: "POST", body: JSON.stringify(body) };
    return (await app.request(`/api/${path}`, { headers: { authorization: "Bearer t" }, ...post })).json();
  };
  return { send, write: (body: object) => send(`tools/TodoWrite${query}`, body) };
}

it("gives the library's definitions in OpenAI's form, and TodoWrite's by name", async () => {
  const { send } = served();
  for (const strict of [false, true]) {
    expect(await send(`tools?lang=zh&strict=${strict ? 1 : 0}`)).toEqual(
      toolDefinitions({ language: "zh", strict }).map(({ inputSchema: parameters, ...tool }) => ({
        type: "function",
        function: { ...tool, parameters, ...(strict && { strict }) },
      })),
    );
  }
  expect(await send("tools?names=TodoWrite,task_note")).toMatchObject([
    { function: { name: "TodoWrite" } },
    { function: { name: "task_note" } },
  ]);
  expect(await send("tools?names=todo")).toMatchObject({
    code: "unknown_tool",
    error: expect.stringContaining("TodoWrite"),
  });
});

it.each(["", "?session=s"])("keeps TodoWrite's list as a task (%s)", async (query) => {
  const { send, write } = served(query);
  const list = (...statuses: string[]) => statuses.map((status, n) => ({ content: `Plank ${n}`, status }));
  const archived = async () => (await send("archives")).items;

  const { slug } = await write({ summary: "Pier", todos: list("in_progress", "pending") });
  expect(await write({ action: "create", todos: JSON.stringify(list("completed", "in_progress")) })).toMatchObject({
    slug,
    title: "Pier",
    completed: 1,
  });
  expect(await write({ summary: "No list" })).toMatchObject({ code: "invalid_argument" });
  const twoAtOnce = ["Row", "Bail"].map((content) => ({ content, status: "in_progress" }));
  expect(await write({ todos: twoAtOnce })).toMatchObject({ ok: false });
  expect(await archived()).toEqual([]);

  await write({ action: "update", summary: "Gulls", todos: ["Feed them"] });
  expect(await archived()).toMatchObject([{ slug, left_unfinished: true }]);
  expect(await write({ todos: [{ content: "Feed them", status: "completed" }] })).toMatchObject({ action: "archived" });

  await write({ todos: ["Tar the hull"] });
  expect(await write({ action: "clear" })).toEqual({ ok: true, text: "✅ Todo list cleared" });
  expect(await archived()).toHaveLength(3);
  expect(await send("current")).toMatchObject({ open_count: 0 });
});
