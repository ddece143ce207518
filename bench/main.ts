import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { START, STEPS, word, writeArchive } from "./corpus.js";
import { dashboard } from "./dashboard.js";
import { hooks } from "./hooks.js";
import { CLI, type Connection, connect, execute, median, residentMiB, time } from "./measure.js";
import { nodeStart, processRow, row, timeRow, tokenRow } from "./table.js";

// Usage: npm run bench [-- <number of archived tasks>]

const ARCHIVES = Number(process.argv[2] ?? 10_000);
const folder = mkdtempSync(join(tmpdir(), "taskkeel-bench-"));

function timeUpdate({ call }: Connection): Promise<number> {
  return time(200, (run) => {
    const todos = STEPS.map((content, index) => ({ content, status: index === run % 10 ? "in_progress" : "pending" }));
    return call("task_list", { action: "update", todos });
  });
}

async function smallWorkspace(root: string): Promise<void> {
  const server = await connect(root, "--session", "bench");
  const { tools } = await server.client.listTools();
  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  tokenRow("Tool definitions and instructions", JSON.stringify(definitions) + server.client.getInstructions(), 900);
  await server.call("task_list", START);
  tokenRow("Reply to `advance`, 10 todos", await server.call("task_list", { action: "advance", id: 1 }), 60);
  timeRow("Update over MCP, empty archive", await timeUpdate(server), 0.15);
  await server.client.close();

  const starts: number[] = [];
  for (let run = 0; run < 15; run++) {
    const began = performance.now();
    const { client } = await connect(root);
    await client.listTools();
    starts.push(performance.now() - began);
    await client.close();
  }
  timeRow("MCP start to `tools/list`", median(starts), 5);
  await processRow("`status`", () => execute(process.execPath, [CLI, "status", "--root", root]), 2.5);
}

async function largeArchive(root: string): Promise<void> {
  const size = `${ARCHIVES.toLocaleString("en")} archives`;
  writeArchive(root, ARCHIVES);
  const server = await connect(root, "--session", "bench");
  const began = performance.now();
  await server.call("task_archive", { action: "list" });
  row(`First index, ${size}`, `${((performance.now() - began) / 1000).toFixed(1)} s`);

  await server.call("task_list", START);
  timeRow(`Update over MCP, ${size}`, await timeUpdate(server), 0.15);

  const searches = {
    "a rare word": word(9001),
    "two words": `${word(51)} ${word(203)}`,
    Chinese: word(300),
    "the commonest word": word(1),
  };
  for (const [kind, keyword] of Object.entries(searches)) {
    const search = (): Promise<string> => server.call("task_archive", { action: "search", keyword });
    const ours = await time(30, search);
    const rg = await time(5, () =>
      execute("rg", ["-l", "--no-ignore", keyword.split(" ")[0] ?? "", join(root, "archive")]),
    );
    const measured = `${ours.toFixed(1)} ms, ${(rg / ours).toFixed(0)} × faster than \`rg -l\` (${rg.toFixed(0)} ms)`;
    row(
      `Search for ${kind} (${(await search()).split("\n")[0]})`,
      measured,
      "≥ 5 ×, < 100 ms",
      rg / ours >= 5 && ours < 100,
    );
  }
  const memory = residentMiB(server.pid);
  row("MCP server's memory after all that", `${memory.toFixed(0)} MiB`, "≤ 90", memory <= 90);
  await server.client.close();
}

async function eightWriters(root: string): Promise<void> {
  const writers = await Promise.all(Array.from({ length: 8 }, () => connect(root)));
  await writers[0]?.call("task_list", START);
  const writes = await Promise.allSettled(
    writers.flatMap(({ call }, writer) =>
      Array.from({ length: 15 }, (_, n) => call("task_note", { file: "note", text: `entry ${writer}.${n}` })),
    ),
  );
  const refused = writes.filter((write) => write.status === "rejected").length;
  const lost =
    writes.length - refused - ((await writers[0]?.call("task_note", { file: "note" }))?.match(/entry/g)?.length ?? 0);
  row("8 writers at once, 120 writes", `${lost} lost, ${refused} refused`, "none", lost + refused === 0);
  await Promise.all(writers.map(({ client }) => client.close()));
}

try {
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Node start: ${nodeStart.toFixed(1)} ms.\n`,
  );
  console.log("| | Measured | Target | |\n|---|---|---|---|");
  await smallWorkspace(join(folder, "small"));
  await hooks(join(folder, "hooks"));
  await largeArchive(join(folder, "large"));
  await dashboard(join(folder, "large"));
  await eightWriters(join(folder, "shared"));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
