import { spawn } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { TODO_LIST_MIDDLEWARE_SYSTEM_PROMPT, todoListMiddleware } from "langchain";
import { freePort } from "../test/support/port.js";
import { CONTENDERS, type Contender, installPeers } from "./contenders.js";
import { SEARCHES, todoList } from "./corpus.js";
import { connect, execute, type Program, residentMiB, time, untilToolList } from "./measure.js";
import { heading, inStarts, line, ms, nodeStart, times, tokens } from "./table.js";

const count = (value: number): string => Math.round(value).toLocaleString("en");

/** Each row's name, and how it is shown. */
const ROWS = {
  definitions: { name: "Tool definitions and instructions, tokens", show: count },
  reply: { name: "Reply to finishing one of 10 todos, tokens", show: count },
  start: { name: "MCP start to `tools/list`", show: times },
  list: { name: "Listing the todos, as a process", show: times },
  update: { name: "Warm update over MCP", show: times },
  largeUpdate: { name: "The same with 10,000 finished tasks", show: times },
  search: { name: "Warm search in them", show: ms },
  memory: { name: "The server's memory after that, MiB", show: count },
  lost: { name: "8 writers at once: lost, of 120", show: count },
  refused: { name: "8 writers at once: refused, of 120", show: count },
  page: { name: "Dashboard, KB gzipped", show: count },
};

type Figures = Partial<Record<keyof typeof ROWS, number>>;

export async function peers(folder: string): Promise<void> {
  installPeers();
  const columns: Figures[] = [];
  for (const [name, contender] of Object.entries(CONTENDERS)) {
    const parts = [small, large, eightWriters];
    const figures: Figures = {};
    for (const part of parts) Object.assign(figures, await part(contender, join(folder, name, part.name)));
    columns.push(figures);
  }
  columns.push(await langChain());

  heading("Beside the peers", ...Object.keys(CONTENDERS), "LangChain");
  for (const [key, { name, show }] of Object.entries(ROWS)) {
    const cells = columns.map((figures) => {
      const value = figures[key as keyof Figures];
      return value === undefined ? "" : show(value);
    });
    line(name, ...cells);
  }
}

async function small(contender: Contender, folder: string): Promise<Figures> {
  const { server, finish, update, list, dashboard } = contender(folder, 10, 0);
  const { client, call } = await connect(server);
  const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  const figures = {
    definitions: tokens(JSON.stringify(tools) + (client.getInstructions() ?? "")),
    reply: tokens(await call(...finish(1))),
    update: (await time(200, (run) => call(...update(run)))) / nodeStart,
  };
  await client.close();

  const start = await inStarts(() => untilToolList(server));
  const listing = list && (await inStarts(() => execute(list)));
  return { ...figures, start, list: listing, page: dashboard && (await pageSize(dashboard)) };
}

async function large(contender: Contender, folder: string): Promise<Figures> {
  const { server, update, search } = contender(folder, 10, 10_000);
  const { client, call, pid } = await connect(server);
  const find = search && ((): Promise<string> => call(...search(SEARCHES["a rare word"])));
  await find?.(); // Whoever has an index builds it now.
  const figures = {
    largeUpdate: (await time(200, (run) => call(...update(run)))) / nodeStart,
    search: find && (await time(30, find)),
    memory: residentMiB(pid),
  };
  await client.close();
  return figures;
}

async function eightWriters(contender: Contender, folder: string): Promise<Figures> {
  const { server, finish, countDone } = contender(folder, 120, 0);
  const writers = await Promise.all(Array.from({ length: 8 }, () => connect(server)));
  let refused = 0;
  await Promise.all(
    writers.map(async ({ call, client }, writer) => {
      for (let n = 1; n <= 15; n++) await call(...finish(15 * writer + n)).catch(() => refused++);
      await client.close();
    }),
  );
  return { refused, lost: Math.max(0, 120 - refused - countDone()) };
}

/** The page with the scripts and styles that it names. */
async function pageSize(dashboard: (port: number) => Program): Promise<number> {
  const port = await freePort();
  const { command, args, ...options } = dashboard(port);
  const server = spawn(command, args, { ...options, stdio: "ignore" });
  const get = async (path: string): Promise<string> => (await fetch(new URL(path, `http://127.0.0.1:${port}`))).text();
  try {
    await sleep(3000);
    const html = await get("/");
    const assets = await Promise.all((html.match(/(?<=(src|href)=")(?!https?:)[^"]+\.(js|css)(?=")/g) ?? []).map(get));
    return [html, ...assets].reduce((sum, text) => sum + gzipSync(text).length, 0) / 1000;
  } finally {
    server.kill();
  }
}

/** Its todo middleware stores nothing and runs no server, so only its tokens compare. */
async function langChain(): Promise<Figures> {
  const [tool] = todoListMiddleware().tools ?? [];
  if (!tool) return {};
  const definition = { name: tool.name, description: tool.description, inputSchema: toJsonSchema(tool.schema) };
  const todos = todoList(10, 1).map((todo, index) => ({ ...todo, status: index === 0 ? "completed" : todo.status }));
  const result = await tool.invoke({ type: "tool_call", id: "1", name: tool.name, args: { todos } } as never);
  const [message] = (result as unknown as { update: { messages: { content: string }[] } }).update.messages;
  return {
    definitions: tokens(JSON.stringify([definition]) + TODO_LIST_MIDDLEWARE_SYSTEM_PROMPT),
    reply: tokens(message?.content ?? ""),
  };
}
