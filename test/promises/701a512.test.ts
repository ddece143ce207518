import { expect, it } from "vitest";
import { expectSnapshots, expectWholeStory, releasedProject } from "./released-project.js";

it("opens the tasks, sessions, trails, agents and totals that 701a512 kept in a repository", async () => {
  const project = releasedProject();
  expect(await project.inWorktree("status")).toMatch(/^Count the buoys/);
  await expectWholeStory(project);
});

it("shows and restores the snapshots that 701a512 took", () => expectSnapshots(releasedProject()));
