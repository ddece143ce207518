import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { failure, testWorkspace, todos } from "../../test/support/workspace.js";
import { findRoot } from "../root/root.js";

const CHINESE = { text: expect.stringContaining("没有未结束的任务") };

describe("the config", () => {
  it.each([
    ["config.yaml", "\ufeff# Ours\r\n\r\nLanguage: ZH\r\nauto_advance: off\r\nrequire_checks: yes\r\ncompact_at:\r\n"],
    ["config.json", '{\n\t"language": "zh"\n}'],
  ])("is read from %s as people save it", async (name, content) => {
    expect(await testWorkspace({ [name]: content }).list("status")).toMatchObject(CHINESE);
  });

  it("takes effect on the next call", async () => {
    const { list, write } = testWorkspace({ "config.yaml": "# Nothing yet\n" });
    expect(await list("status")).toMatchObject({ text: expect.stringContaining("No task") });
    write("config.yaml", "language: zh");
    expect(await list("status")).toMatchObject(CHINESE);
  });

  it.each([
    ["brief_max_chars: lots", "brief_max_chars must be a whole number"],
    ["auto_advance: always", "auto_advance must be one of check, any_tool, off"],
    ["language: [", "config.yaml"],
    ["- a list", "keys with their values"],
  ])("refuses %j", async (content, words) => {
    expect(await testWorkspace({ "config.yaml": content }).list("status")).toEqual(failure("invalid_config", words));
  });

  it("warns once of an unknown key", async () => {
    const warnings: string[] = [];
    const { list } = testWorkspace(
      { "config.yaml": "colour: red" },
      { onWarning: (warning) => warnings.push(warning) },
    );
    expect([await list("status"), await list("status")]).toMatchObject([{ ok: true }, { ok: true }]);
    expect(warnings).toEqual([expect.stringMatching(/config\.yaml.*colour/)]);
  });

  it.each([
    [{ LANG: "zh_CN.UTF-8" }, "", "zh"],
    [{ LANG: "zh_CN.UTF-8", LC_ALL: "C" }, "", "en"],
    [{ LANG: "zh_TW" }, "language: en", "en"],
    [{ TASKKEEL_LANGUAGE: "ZH" }, "language: en", "zh"],
  ])("with %j and %j speaks %s", async (env, config, language) => {
    expect(await testWorkspace({ "config.yaml": config }, { env }).service.language()).toBe(language);
  });
});

describe("data_root", () => {
  const inProject = (dataRoot: string) => {
    const project = scratch({ ".git/HEAD": "", ".taskkeel/config.yaml": `data_root: ${dataRoot}` });
    symlinkSync(scratch(), join(project, "link"), "junction");
    return { project, ...testWorkspace({}, { cwd: project, root: "" }) };
  };

  it("moves the data within the project", async () => {
    const { project, list } = inProject("../docs/tasks");
    await list("start", todos("A"));
    expect(existsSync(join(project, "docs/tasks/current"))).toBe(true);
  });

  it.each(["../..", "~/tasks", "../link/tasks"])("cannot move it to %s", async (path) => {
    expect(await inProject(path).list("start", todos("A"))).toEqual(
      failure("invalid_config", "data_root must stay inside"),
    );
  });

  it("is not got round by a root that links out of the project", async () => {
    const project = scratch({ ".git/HEAD": "" });
    symlinkSync(scratch(), join(project, ".taskkeel"), "junction");
    expect(await testWorkspace({}, { cwd: project, root: "" }).list("start", todos("A"))).toEqual(
      failure("invalid_name", "TASKKEEL_ROOT"),
    );
  });

  it("can move it anywhere from a root that was named", async () => {
    const elsewhere = scratch();
    await testWorkspace({ "config.json": JSON.stringify({ data_root: elsewhere }) }).list("start", todos("A"));
    expect(existsSync(join(elsewhere, "current"))).toBe(true);
  });
});

it.each([
  [{ "repo/.git/HEAD": "", "repo/a/.taskkeel/x": "" }, "repo/a/.taskkeel"],
  [{ "repo/.git": "gitdir: elsewhere", ".taskkeel/x": "" }, "repo/.taskkeel"],
  [{ "repo/.taskkeel/config.yaml": "" }, "repo/.taskkeel"],
  [{ "repo/.taskkeel/state/x": "" }, "repo/a/b/.taskkeel"],
  [{}, "repo/a/b/.taskkeel"],
])("from repo/a/b with %j, the root is %s", (files, root) => {
  const folder = scratch(files);
  expect(findRoot(join(folder, "repo/a/b")).path).toBe(join(folder, root));
});
