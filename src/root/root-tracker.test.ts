import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { failure } from "../../test/support/workspace.js";
import { WorkspaceService } from "../workspace/service.js";

it("refuses a root that is a file, for a read too", async () => {
  const cwd = scratch({ "notes.txt": "mine" });
  const service = new WorkspaceService({ cwd, env: {}, root: join(cwd, "notes.txt") });
  expect(await service.call("task_list", { action: "status" })).toEqual(failure("storage_error", "It is a file"));
  await expect(service.lenientRuntime()).rejects.toMatchObject({ code: "storage_error" });
});
