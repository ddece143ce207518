import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { firstWritingPart } from "../../src/shell/read-only.js";
import { readTree, scratch } from "../support/scratch.js";

/** Each command with what may be added to it: some of that only reads, and some writes. */
const COMMANDS: Record<string, string[]> = {
  "cat a.txt": ["-n", "> out", ">> b.txt", "2>&1", ">/dev/null", ">& out", "| tee out", "| tee /dev/null"],
  "sort a.txt": ["-r", "-to", "-o out", "-roout", "--out=out", "--output b.txt", "$flag", "{-o,out}"],
  "uniq a.txt": ["", "out", "-c"],
  uniq: ["-c a.txt", "*.txt", "-f 1 a.txt", "- out"],
  xxd: ["a.txt", "-l 4 a.txt", "-ps a.txt out", "a.txt -p"],
  "sed -e s/a/b/ a.txt": ["-n", "-E", "-i", "-Ei.bak", "--in-pl", "-e 'w out'", "-e 's/b/w/g'", "$(echo -i)"],
  sed: ["'s/[/]/w/' a.txt", "'s/a/b/w out' a.txt", "'1e touch out' a.txt", "'$!{/w/d}' a.txt", "'1a w out' a.txt"],
  awk: ["'$1 > 1' a.txt", `'{ print > "out" }' a.txt`, `'{ print ">" }' a.txt`, `'{ print | "tee out" }' a.txt`],
  "find . -name a.txt": ["-print", "-delete", "-fprint out", "-exec wc {} +", "-exec rm {} +", "| xargs sed -n p"],
  "git ls-files": ["| xargs wc", "| xargs rm", "| xargs uniq", "| xargs -I{} sort {}", "| xargs -I{} sed -i 1d {}"],
  tar: ["tf a.tar", "-tvf a.tar", "-xOf a.tar", "xf a.tar", "-cf out a.txt", "-tvf a.tar --index-file=out"],
  gzip: ["-c a.txt", "a.txt -c", "a.txt", "-k a.txt", "-S -c a.txt"],
  "git diff": ["", "--stat", "--output=out", "--output out", "$(git rev-parse HEAD)"],
  "git branch": ["", "-av", "new", "-v new", "--list new", "--contains HEAD new", "-D old", "--sort --list new"],
  "git tag": ["", "-l new", "-n new", "new", "-d v1", "--sort=refname new"],
  "git stash": ["", "list", "show -p", "drop", "list --output=out"],
  "git config": ["-l", "user.name", "user.name new", "user.name --get", "--get user.name", "--global a.b c"],
  git: ["status", "reflog", "reflog expire --expire=all --all", "remote -v", "remote add a b", "clean -nd", "clean -f"],
};

const quoted = (line: string) => `'${line.replaceAll("'", "'\\''")}'`;

const WRAPPERS = ["", "", "env LC_ALL=C ", "timeout 5 ", "nice ", "command ", "time ", "GIT_TRACE=$PWD/out "];

const FORMS: ((line: string) => string)[] = [
  (line) => line,
  (line) => `ls && ${line} | head -3`,
  (line) => `(${line}) 2>/dev/null`,
  (line) => `echo "$(${line})"`,
  (line) => `cat <(${line})`,
  (line) => `cat <<EOF\n$(${line})\nEOF`,
  (line) => `if ${line}; then pwd; fi`,
  (line) => `for flag in -oout; do ${line}; done`,
  (line) => `flag=b.txt; ${line}`,
  (line) => `bash -c ${quoted(line)}`,
];

const SETUP = `git init -q && git config user.name a && git config user.email a@example.com &&
  git add . && git commit -qm first && git branch old && git tag v1 && echo c >> a.txt && git stash -q &&
  mkdir packed && touch packed/c && tar cf a.tar packed && rm -r packed && echo d >> b.txt`;

it.runIf(process.platform === "linux")("changes no file with any line that it allows", () => {
  const home = scratch({ "project/a.txt": "b\na\na\n", "project/b.txt": "2\n1\n" });
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const run = (line: string) =>
    spawnSync("bash", ["-c", line], { cwd: `${home}/project`, env, stdio: "ignore", timeout: 10_000 }).status;
  const snapshot = () => [readdirSync(home, { recursive: true }).sort(), readTree(home, /\.git\/index$/)];
  expect(run(SETUP)).toBe(0);
  const before = snapshot();

  const commands = Object.entries(COMMANDS).flatMap(([start, endings]) => endings.map((end) => `${start} ${end}`));
  const dressing = fc.tuple(fc.constantFrom(...WRAPPERS), fc.constantFrom(...FORMS));
  const lines = commands.flatMap((command, seed) => [
    command,
    ...fc.sample(dressing, { seed, numRuns: 5 }).map(([wrapper, form]) => form(wrapper + command)),
  ]);
  const allowed = lines.filter((line) => firstWritingPart(line) === undefined);

  let succeeded = 0;
  for (const line of allowed) {
    if (run(line) === 0) succeeded++;
    expect(snapshot(), line).toEqual(before);
  }
  expect(succeeded).toBeGreaterThan(lines.length / 3);
});
