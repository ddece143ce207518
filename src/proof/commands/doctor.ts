import { existsSync } from "node:fs";
import { type Finding, ok, problem } from "../../cli/doctor/finding.js";
import type { Invocation } from "../../cli/invocation.js";
import { SnapshotRepository } from "../../git/snapshots/repository.js";
import { bytesOnDisk } from "../../git/snapshots/upkeep.js";
import { MESSAGES } from "../../messages/index.js";
import { holdsHome } from "../snapshots.js";

export function examineSnapshots({ workspace, language }: Invocation): Finding[] {
  const { checkout } = workspace.root;
  if (!checkout) return [];
  const [repository, say] = [new SnapshotRepository(checkout), MESSAGES[language].snapshots];
  const findings = holdsHome(checkout) ? [problem(say.inHomeFolder, undefined, "warning")] : [];
  if (existsSync(repository.folder))
    findings.push(ok(say.size((bytesOnDisk(repository) / 1e6).toFixed(1), repository.folder)));
  return findings;
}
