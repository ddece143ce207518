import { it } from "vitest";
import { randomWalk } from "../../test/support/random-walk.js";
import { readFile, scratch, writeFiles } from "../../test/support/scratch.js";
import { locationOf } from "../task/rules/task.js";
import { WorkspaceService } from "./service.js";

it("keeps its invariants on files, whatever happens in whatever order", () =>
  randomWalk(async () => {
    const root = scratch();
    return {
      open: () => new WorkspaceService({ cwd: root, env: {}, root }),
      async editFile(task, file, change) {
        const path = `${locationOf(task)}/${file}`;
        writeFiles(root, { [path]: change(readFile(root, path)) });
      },
    };
  }, 25));
