import { randomBytes } from "node:crypto";
import { answer, type Payload } from "../hosts/astrbot/hooks.js";
import { openPlugin } from "../hosts/astrbot/settings.js";
import { summaryOf } from "../hosts/astrbot/summary.js";
import { createApp } from "../http/app.js";
import { tokenRequired } from "../http/guard.js";
import { listen } from "../http/server.js";
import { MESSAGES } from "../messages/index.js";
import { defineTools } from "../tools/rules/definitions.js";

// The process that the AstrBot plugin starts, with AstrBot's data folder and the plugin's settings as its arguments.
// It prints one line of JSON when it is ready, and ends when stdin closes, since AstrBot may die without a word.

async function main(data = "", settings = "{}", flag = ""): Promise<void> {
  const plugin = await openPlugin(data, JSON.parse(settings) as Record<string, unknown>, flag === "--dry-run");
  const { workspace, shared } = plugin;
  const token = randomBytes(32).toString("hex");
  const app = createApp({ workspace, token, chats: !shared }).post("/hook", tokenRequired(token), async (c) =>
    c.json(await answer(plugin, await c.req.json<Payload>())),
  );

  const language = await workspace.language();
  const url = await listen("127.0.0.1", 0, app);
  const summary = await summaryOf(plugin);
  console.log(JSON.stringify({ url, token, summary, tools: defineTools(MESSAGES[language]) }));
  process.stdin.on("end", () => process.exit(0)).resume();
}

main(...process.argv.slice(2)).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1); // A database connection would keep it alive.
});
