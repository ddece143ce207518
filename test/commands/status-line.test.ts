import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { taskkeel } from "../support/run.js";
import { scratch, writeFiles } from "../support/scratch.js";

function wrapping(own: string) {
  const home = scratch({ ".claude/settings.json": JSON.stringify({ env: { TASKKEEL_OWN_STATUS_LINE: own } }) });
  const env = { HOME: home, CLAUDE_CONFIG_DIR: join(home, ".claude") };
  return { home, line: async () => (await taskkeel(["statusline", "claude"], { cwd: home, env, input: "{}" })).stdout };
}

/** It cannot finish before the test lets it, which is after our own process has ended. */
const FETCH = "for _ in $(seq 300); do [ -e go ] && break; sleep 0.1; done; echo noise; echo sunny >new; mv new cache";

it.each([
  ["is disowned", `( ${FETCH} ) & disown`],
  ["is a plain job", `{ ${FETCH}; } &`],
  ["runs under nohup", `nohup bash -c '${FETCH}' >/dev/null 2>&1 &`],
])("lets a refresh of the user's own status line go on if it %s", async (_how, refresh) => {
  const { home, line } = wrapping(`cat cache && exit\necho loading\n${refresh}`);
  expect(await line()).toBe("loading\n");
  writeFiles(home, { go: "" });
  await expect.poll(() => existsSync(join(home, "cache")), { timeout: 20_000 }).toBe(true);
  expect(await line()).toBe("sunny\n");
});

it("ends a status line that hangs, and shows what it had printed", async () => {
  expect(await wrapping("echo partial; sleep 600; echo never").line()).toBe("partial\n");
});
