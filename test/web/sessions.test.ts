import { expect, it } from "vitest";
import { user } from "../support/user.js";
import { axeViolations, dashboards, eventually, textOf, textsOf } from "./dashboard.js";

const { visit } = dashboards();

const WORK = {
  pier: { request: "Mend the pier", reply: "Two piles are rotten.", test: "pytest piles", used: 11 },
  hut: { request: "Paint the hut", reply: "I chose linseed for the boards.", test: "pytest boards", used: 52 },
  buoy: { request: "Move the buoy", reply: "The chain is too short.", test: "pytest chain", used: 83 },
};

/** Only `pier` has a task, and `buoy` waits for permission. */
async function threeSessions() {
  const person = user();
  const project = person.projectAt("harbour");
  await person.projectAt("other").start("Chart the reef");
  for (const [session, { request }] of Object.entries(WORK))
    await project.hook("UserPromptSubmit", session, { prompt: request });
  await project.start("Pier repairs", "--session", "pier");
  const server = await project.serve();
  for (const [session, { reply, test, used }] of Object.entries(WORK)) {
    const send = (event: object) => server.post(`events?session=${session}`, event);
    await send({ type: "usage_reported", compact_at: 100, responses: [{ input: used, output: 0 }] });
    await project.hook("PostToolUse", session, {
      tool_name: "Edit",
      tool_input: { file_path: `${project.cwd}/${session}.py` },
    });
    await project.hook("PostToolUse", session, {
      tool_name: "Bash",
      tool_input: { command: test },
      tool_response: { stdout: "1 passed" },
    });
    await project.hook("Stop", session, { last_assistant_message: reply });
  }
  await project.hook("PermissionRequest", "buoy", { tool_name: "Bash", tool_input: { command: "rm -r moorings" } });
  return { project, ...server };
}

it("reaches each of three sessions in one click, shows only its own work, and finds it by the agent's word", async () => {
  const { address, project, request, post } = await threeSessions();
  const { page, title, panel, press } = await visit(address, { permissions: ["clipboard-read", "clipboard-write"] });
  const heading = page.getByTestId("session-title");
  const picker = page.getByRole("navigation", { name: "Sessions" });

  for (const [session, own] of Object.entries(WORK)) {
    await textOf(title).toBe("Pier repairs");
    await picker.getByRole("link", { name: own.request }).click();
    await textOf(heading).toBe(own.request);
    await textOf(panel("Conversation")).toContain(own.reply);
    await textsOf(panel("Edited files").getByRole("listitem")).toEqual([`${session}.py`]);
    await textsOf(panel("Tests").locator("code")).toEqual([own.test]);
    await textOf(page.locator(".gauge strong")).toBe(`${own.used}%`);
    await textOf(panel("Activity")).toContain(own.test);
    const shown = (await page.locator(".columns").textContent()) ?? "";
    expect(shown).toContain("Claude Code");
    expect(shown.includes("rm -r moorings")).toBe(session === "buoy");
    for (const other of Object.values(WORK).filter((each) => each !== own))
      for (const words of [other.request, other.reply, other.test]) expect(shown).not.toContain(words);
    await page.goBack();
  }

  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("link", { name: /Needs permission.*Move the buoy/ }).click();
  await textOf(heading).toBe("Move the buoy");
  expect(await axeViolations(page)).toEqual([]);

  await page.getByRole("link", { name: "Archive" }).click();
  await page.getByRole("searchbox").fill("linseed");
  await textsOf(panel("Sessions").locator("mark")).toEqual(["linseed"]);
  await panel("Sessions").getByRole("link").click();
  await textOf(heading).toBe("Paint the hut");
  await textOf(page.locator("[data-found]")).toContain("linseed");

  await press("Copy brief");
  await page.getByText("The brief has been copied").waitFor();
  const brief = await page.evaluate<string>("navigator.clipboard.readText()");
  expect(brief).toMatch(/Paint the hut.*linseed/s);
  expect(brief).not.toMatch(/pier|buoy/i);

  await post("events?session=hut", { type: "turn_aborted", error: "Usage limit" });
  await textOf(page.getByRole("list", { name: "Agents" })).toMatch(/^Failed/);
  await project.hook("UserPromptSubmit", "next", { prompt: "Carry on with hut.py" });
  await textOf(page.getByRole("list", { name: "Agents" })).toMatch(/^Ended/);
  await page.locator(".session-links").getByRole("link", { name: "next" }).click();
  await textOf(page.locator(".session-links")).toMatch(/^Carries on fromClaude Code hut/);
  await eventually(() => panel("Conversation").getByRole("listitem").count()).toBe(1);

  expect(await request("session?id=nobody")).toMatchObject({ status: 404, body: { code: "not_found" } });
});
