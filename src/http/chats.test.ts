import { expect, it } from "vitest";
import { testWorkspace } from "../../test/support/workspace.js";
import { createApp } from "./app.js";

it("adds up all chats in the default scope, and pages through their archives as one", async () => {
  const { service } = testWorkspace();
  const [bot, plain] = [
    createApp({ workspace: service, token: "t", chats: true }),
    createApp({ workspace: service, token: "t" }),
  ];
  const get = async (path: string, chats = true) =>
    (await (chats ? bot : plain).request(`/api/${path}`, { headers: { authorization: "Bearer t" } })).json();
  for (const [n, scope] of ["a", "b", "a"].entries()) {
    const todos = [{ content: "Tar the hull", status: "completed" }];
    await service
      .inScope(scope)
      .call("task_list", { action: "start", title: `Boat ${n}`, tags: ["tar"], todos } as never);
  }
  await service.inScope("b").call("task_list", { action: "start", title: "Pier", todos: ["Survey"] });
  await service.inScope("b").handle({ type: "usage_reported", session: "s", responses: [{ input: 70, output: 7 }] });

  expect(await get("chats")).toMatchObject([
    { scope: "b", open: [{ title: "Pier" }], open_count: 1, archived: 1, month_total: 77 },
    { scope: "a", open_count: 0, archived: 2 },
  ]);
  expect(await get("stats")).toEqual({ this_week: 3, total_archived: 3 });
  expect(await get("stats?scope=a")).toMatchObject({ total_archived: 2 });
  expect(await get("tags")).toEqual([{ tag: "tar", count: 3 }]);
  for (const query of ["", "&q=hull"]) {
    const pages = [await get(`archives?limit=2${query}`), await get(`archives?limit=2&offset=2${query}`)];
    expect(pages.map(({ has_more }) => has_more)).toEqual([true, false]);
    const found = pages.flatMap(({ items }) => items.map(({ scope, title }: never) => `${title} in ${scope}`));
    expect(found.sort()).toEqual(["Boat 0 in a", "Boat 1 in b", "Boat 2 in a"]);
  }

  expect(await get("stats", false)).toMatchObject({ total_archived: 0 });
  expect(await get("chats", false)).toMatchObject({ code: "not_found" });
});
