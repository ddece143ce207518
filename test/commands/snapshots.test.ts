import { generateKeyPairSync } from "node:crypto";
import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { MESSAGES } from "../../src/messages/index.js";
import { coded } from "../support/coded.js";
import { readFile } from "../support/scratch.js";

const SNAPSHOTS = "--git-dir=.git/taskkeel.snapshots";

it("leaves untracked secrets out and alone, and follows tracked ones", async () => {
  const { start, save, cli, git, folder } = await coded({ "test/server.pem": "fixture\n" });
  save({ ".env": "hush 1", "deploy/id_ed25519": "hush 2", ".env.example": "one" });
  await start("[-] Work");
  save({ ".env": "hush 3", "app/.env.local": "hush 4", ".env.example": "two" });
  git("rm", "test/server.pem");
  expect(await cli("diff", "--stat")).toMatchObject({
    stdout: "modified  .env.example\ndeleted   test/server.pem\n",
    stderr: "",
  });
  git("add", "deploy");
  save({ ".env.example": "three" });
  expect(git(SNAPSHOTS, "cat-file", "--batch-all-objects", "--batch")).not.toContain("hush");

  await cli("rewind", "1", "--yes");
  const names = [".env", "app/.env.local", "deploy/id_ed25519", ".env.example", "test/server.pem"];
  expect(names.map((name) => readFile(folder, name))).toEqual(["hush 3", "hush 4", "hush 2", "one", "fixture\n"]);
});

it("leaves a private key out and alone under any name, and follows code that only speaks of one", async () => {
  const { start, save, cli, git, folder } = await coded();
  await start("[-] Work");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const pem = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  const keys = {
    deploy_key: pem.replaceAll("PRIVATE", "OPENSSH PRIVATE"),
    "cloud.json": JSON.stringify({ private_key: pem }),
    locked: privateKey.export({ type: "sec1", format: "pem", cipher: "aes-128-cbc", passphrase: "hush" }),
    binary: privateKey.export({ type: "pkcs8", format: "der" }),
  };
  save({ ...keys, "parse.ts": `const HEAD = "${pem.split("\n")[0]}";\n` });
  expect(await cli("diff", "--stat")).toMatchObject({
    stdout: "added  parse.ts\n",
    stderr: expect.stringContaining("deploy_key"),
  });
  expect(git(SNAPSHOTS, "cat-file", "--batch-all-objects", "--batch")).not.toContain("-----END");
  await cli("rewind", "1", "--yes");
  expect([...Object.keys(keys), "parse.ts"].filter((name) => existsSync(join(folder, name)))).toEqual(
    Object.keys(keys),
  );
});

function moveAndEdit(from: string, to: string): void {
  renameSync(from, to);
  writeFileSync(to, `FIRST=1\n${readFileSync(to)}`);
}

it.each<readonly [string, string, (from: string, to: string) => void]>([
  ["moved", "", renameSync],
  ["moved, although it was ignored", ".env", renameSync],
  ["copied", ".env", copyFileSync],
  [
    "copied and added to",
    "",
    (from: string, to: string) => {
      copyFileSync(from, to);
      appendFileSync(to, "MORE=1\n");
    },
  ],
  // The mount that ignores case does not record when a file was born.
  ...(process.env.CASE_TMPDIR ? [] : [["moved and edited", "", moveAndEdit] as const]),
])("knows a secret that a step has %s", async (_case, ignored, move) => {
  const { start, save, cli, git, folder } = await coded({ ".gitignore": ignored });
  save({ ".env": "PASSWORD=hush\n" });
  await start("[-] Work");
  move(join(folder, ".env"), join(folder, "settings.local"));
  expect((await cli("diff")).stdout).not.toContain("hush");
  rmSync(join(folder, "settings.local"));
  save({ "settings.local": "PASSWORD=hush again\n" });
  expect(await cli("rewind", "1", "--yes")).toMatchObject({ code: 0 });
  expect(readFile(folder, "settings.local")).toBe("PASSWORD=hush again\n");
  expect(git(SNAPSHOTS, "cat-file", "--batch-all-objects", "--batch")).not.toContain("hush");
});

it("neither prints nor restores a secret that an older snapshot holds", async () => {
  const { start, save, cli, git, folder, service } = await coded();
  await start("[-] Work");
  save({ ".env": "hush 1", "gone.key": "hush 2" });
  git(SNAPSHOTS, "--work-tree=.", "add", "app", ".env", "gone.key");
  const start_tree = git(SNAPSHOTS, "write-tree").trim();
  await service.within({}, async ({ tx }) => {
    const task = await tx.findOpen("a");
    if (task) await tx.save({ ...task, start_tree, todos: task.todos.map((todo) => ({ ...todo, start_tree })) });
  });
  rmSync(join(folder, "gone.key"));
  save({ ".env": "hush 3", "app/a.txt": "two\n" });

  const { stdout } = await cli("diff");
  expect([stdout.includes("+two"), stdout.includes("hush")]).toEqual([true, false]);
  const { left_alone } = JSON.parse((await cli("rewind", "1", "--yes", "--json")).stdout);
  expect([left_alone, readFile(folder, ".env"), readFile(folder, "app/a.txt")]).toEqual([
    [".env", "gone.key"],
    "hush 3",
    "one\n",
  ]);
});

it("takes no snapshot of the home folder", async () => {
  const { start, cli, folder } = await coded();
  vi.stubEnv("HOME", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  await start("[-] Work");
  expect(existsSync(join(folder, ".git/taskkeel.snapshots"))).toBe(false);
  expect(await cli("rewind", "1", "--yes")).toMatchObject({ code: 1, stderr: expect.stringContaining("home folder") });
  expect((await cli("doctor")).stdout).toContain(MESSAGES.en.snapshots.inHomeFolder);
});

it("brings private files and folders back private", async () => {
  const modes = {
    "gone.txt": 0o600,
    "edited.txt": 0o600,
    "own/run.sh": 0o700,
    own: 0o700,
    "a.txt": 0o644,
    "b.txt": 0o644,
  };
  const files = Object.keys(modes).filter((name) => name !== "own");
  const { start, save, cli, folder } = await coded(Object.fromEntries(files.map((name) => [name, name])));
  for (const [name, mode] of Object.entries(modes)) chmodSync(join(folder, name), mode);
  await start("[-] Work");
  for (const name of ["gone.txt", "edited.txt", "own", "a.txt"]) rmSync(join(folder, name), { recursive: true });
  save({ "edited.txt": "replaced by a public file" });
  await cli("rewind", "1", "--yes");
  expect(Object.keys(modes).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual(Object.values(modes));
});

it("leaves out a build that nobody has ignored, names it, and shows the size in doctor", async () => {
  const { start, save, cli, folder } = await coded();
  await start("[-] Work");
  for (let n = 0; n < 13; n++) save({ [`web/build/${n}.js`]: Buffer.alloc(4 << 20, n) });
  save({ "web/main.ts": "" });
  expect(await cli("diff", "--stat")).toMatchObject({
    stdout: "added  web/main.ts\n",
    stderr: expect.stringContaining("web/build/*"),
  });
  expect((await cli("doctor")).stdout).toMatch(/0\.\d MB.*taskkeel\.snapshots/);
  await cli("rewind", "1", "--yes");
  expect(["web/build/0.js", "web/main.ts"].map((name) => existsSync(join(folder, name)))).toEqual([true, false]);
});
