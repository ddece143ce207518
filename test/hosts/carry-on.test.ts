import { expect, it } from "vitest";
import { run } from "../support/run.js";
import { writeFiles } from "../support/scratch.js";
import { bash, CLAUDE, claude } from "./claude.js";
import { codex } from "./codex.js";
import { newProject } from "./project.js";

const REQUEST = "Mend the importer so that it keeps every row.";
const CONSTRAINT = "Never touch the billing tables.";
const FINDING = "The rows are lost because the parser takes a leading plus for a formula.";
const WARNING = "Do not run the migration twice, since it duplicates every customer.";
const LIMIT = "You have reached your usage limit";

it("carries on in Codex where a rate limit stopped Claude Code", async () => {
  const project = await newProject();
  const { folder } = project;
  writeFiles(folder, {
    "mend.sh": "echo mended > src/phones.ts",
    "package.json": JSON.stringify({
      scripts: { test: "echo 'FAIL: lost 3 rows'; echo '1 failed, 2 passed'; exit 1" },
    }),
  });
  const { model, env } = await claude.connect(project);
  model.scripts.main.push(
    { ...bash("sh mend.sh"), text: FINDING },
    { ...bash("npm test 2>&1 | tail -5"), text: WARNING },
    { fail: { status: 429, message: LIMIT } },
  );
  const stopped = await run(CLAUDE, ["-p", `${REQUEST} ${CONSTRAINT}`, "--allowedTools", "Bash"], {
    cwd: folder,
    env: { ...env, CLAUDE_CODE_MAX_RETRIES: "0" },
  });
  expect(stopped).toMatchObject({ code: 1, stdout: expect.stringContaining(LIMIT) });

  const [first] = await (await codex.connect(project)).open().prompt("carry on", { text: "Shall I go on?" });
  for (const part of [REQUEST, CONSTRAINT, FINDING, WARNING, "phones.ts", "FAIL: lost 3 rows", LIMIT])
    expect(first?.text).toContain(part);
  expect(first?.text).toMatch(/npm test.*: failed/);
});
