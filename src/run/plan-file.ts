import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isStashed } from "../git/checkout.js";
import type { Run } from "./run.js";

/** No snapshot holds the plan file, and `git clean` deletes one that is untracked. Returns the way to put it back. */
export function keepPlanFile({ planFile, checkout, branch }: Run): () => void {
  if (!planFile || !existsSync(planFile)) return () => undefined;
  const content = readFileSync(planFile);
  return () => {
    if (existsSync(planFile) || branch.hasBeenLeft()) return;
    if (checkout.repository && isStashed(checkout.repository.checkout, planFile)) return;
    mkdirSync(dirname(planFile), { recursive: true });
    writeFileSync(planFile, content);
  };
}
