import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { dashboard } from "./dashboard.js";
import { hooks } from "./hooks.js";
import { openTasks } from "./open-tasks.js";
import { peers } from "./peers.js";
import { plans } from "./plans.js";
import { postgres } from "./postgres.js";
import { recovery } from "./recovery.js";
import { runner } from "./run.js";
import { scale } from "./scale.js";
import { heading, ms, nodeStart } from "./table.js";
import { trail } from "./trail.js";

// Prints the tables of docs/performance.md. Usage: npm run bench [-- <parts>] [recovery <folder or files>]

const words = process.argv.slice(2);
const chosen = words.slice(0, words.indexOf("recovery") + 1 || undefined);

const PARTS: Record<string, (folder: string) => Promise<void>> = {
  recovery: (folder) => recovery(folder, words.slice(chosen.length)),
  peers,
  hooks,
  async trail(folder) {
    heading("A long trail, and the dashboard", "Taskkeel");
    await trail(join(folder, "trail"));
    await dashboard(join(folder, "dashboard"));
  },
  scale,
  open: openTasks,
  plans,
  run: runner,
  postgres,
};

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Node start: ${ms(nodeStart)}.`);
for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no part ${name}. Choose from: ${Object.keys(PARTS).join(", ")}.`);
  const folder = mkdtempSync(join(tmpdir(), "taskkeel-bench-"));
  await part(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}
