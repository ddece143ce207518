import { expect, it } from "vitest";
import { repository } from "../support/repository.js";
import { taskkeel } from "../support/run.js";
import { writeFiles } from "../support/scratch.js";

it("gives a plugin's requests the state of git after a compaction, and the next session the host's summary", async () => {
  const { main, env } = await repository();
  const send = async (event: object) => {
    const input = JSON.stringify({ session: "old", ...event });
    return JSON.parse((await taskkeel(["hook", "pi"], { cwd: main.cwd, env, input })).stdout);
  };
  await send({ type: "prompt_submitted", text: "Mend the importer" });
  writeFiles(main.cwd, { "by-a-script.py": "" });
  await send({ type: "session_started", source: "compact", summary: "The reader drops the last row." });

  const { brief } = await send({ type: "model_requested", brief: true });
  expect(brief).toContain("Uncommitted: by-a-script.py");
  expect(brief).not.toContain("drops the last row");
  expect(await main.hook("UserPromptSubmit", { prompt: "carry on" }, "new")).toContain("drops the last row");
});
