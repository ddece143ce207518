import { appendFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../../test/support/scratch.js";
import { caughtUp, lastReply } from "./transcript.js";

const reply = (content: string) => `${JSON.stringify({ type: "assistant.message", data: { content } })}\n`;

it("waits for the lines that the host writes after it has started a hook", async () => {
  const file = join(scratch({ "events.jsonl": reply("Let me look.") }), "events.jsonl");
  utimesSync(file, 1, 1);
  setTimeout(() => appendFileSync(file, reply("Shall I go on?")), 30);
  await caughtUp(file, new Date().toISOString());
  expect(lastReply(file)).toBe("Shall I go on?");
});

it.each(["2999-01-01T00:00:00Z", "no time", undefined])(
  "gives up on a transcript that never comes (%s)",
  async (time) => {
    await expect(caughtUp(join(scratch(), "events.jsonl"), time)).resolves.toBeUndefined();
  },
);
