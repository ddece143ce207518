import { expect, it } from "vitest";
import { expectSnapshots, expectWholeStory, releasedProject } from "./released-project.js";

it("opens the tasks, sessions, trails, agents and totals that 701a512 kept in a repository", async () => {
  const project = releasedProject();
  expect(await project.inWorktree("status")).toMatch(/^Count the buoys/);
  await expectWholeStory(project);
});

it("shows and restores the snapshots that 701a512 took", () => expectSnapshots(releasedProject()));

it("finds a trail of 701a512 before anything else has been run", async () => {
  expect(await releasedProject().cli("archive", "search", "gulls")).toContain("trail-d8373e49a5");
});
