import { type Arguments, type Grammar, hasFlag, type List, type Table } from "./flags.js";

/** One way to call a program that is known to change files. A program may have several. */
export interface Editor extends Grammar {
  /** One of these flags must be there. */
  needs?: List;
  /** Any of these flags makes it a dry run, or aims it elsewhere. */
  unless?: List;
  /** It changes nothing without an operand. */
  needsOperand?: boolean;
  /** Picks the files that it changes. If there are none, it changes the project at large. */
  targets?: (read: Arguments) => string[];
  /** A flag whose value is the target instead. */
  targetFlag?: List;
  subcommands?: Table<Editor>;
}

const all = ({ operands }: Arguments): string[] => operands;
const last = ({ operands }: Arguments): string[] => operands.slice(-1);
const afterFirst = ({ operands }: Arguments): string[] => operands.slice(1);
/** The empty operand is the backup suffix of BSD sed. */
const afterScript = (read: Arguments): string[] =>
  read.operands.filter(Boolean).slice(hasFlag(read, "-e -f --expression") ? 0 : 1);

const DRY_RUN = "--check --diff --dry-run";
const FORMATS: Editor = { unless: DRY_RUN, targets: all };
const FIXES: Editor = { needs: "--fix --write --apply --apply-unsafe --autocorrect", targets: all };
const PACKAGES: Table<Editor> = {
  "add remove rm uninstall un update up upgrade require lock dedupe": { unless: "-g --global --dry-run" },
  // With no package named, this only fetches what the project already asks for.
  "install i": { unless: "-g --global --dry-run", valued: "-r --requirement -e --editable", needsOperand: true },
};
const FIXING_SCRIPTS: Table<Editor> = { "format fmt fix lint:fix format:fix format:write": { unless: DRY_RUN } };

export const EDITORS: Table<Editor> = {
  "rm rmdir unlink shred mv sponge dos2unix": { targets: all },
  tee: { needsOperand: true, targets: all },
  touch: { valued: "-d -r -t", targets: all },
  truncate: { valued: "-s -r", targets: all },
  "cp ln install": {
    needsOperand: true,
    valued: "-t --target-directory",
    targets: last,
    targetFlag: "-t --target-directory",
  },
  rsync: { unless: "-n --dry-run", targets: last },
  "chmod chown": { targets: afterFirst },
  dd: { targets: ({ operands }) => [operands.find((word) => word.startsWith("of="))?.slice(3) ?? "/dev/stdout"] },
  "patch apply_patch applypatch": { unless: "--dry-run" },
  find: { needs: "-delete", targets: ({ operands }) => operands.slice(0, 1) },

  "sed gsed": { needs: "-i --in-place", valued: "-e -f --expression", targets: afterScript },
  "perl ruby": { needs: "-i", valued: "-e -E -I -M -m -r", ordered: true, targets: all },
  "awk gawk": { needs: "-i", valued: "-i -F -v", targets: afterFirst },
  yq: { needs: "-i --inplace --in-place", targets: last },
  sort: { needs: "-o --output", valued: "-o --output -k -t", targetFlag: "-o --output" },
  curl: { needs: "-o --output -O", valued: "-o --output -H -d -X", targetFlag: "-o --output" },
  wget: { unless: "--spider", valued: "-O -P", targetFlag: "-O -P" },
  unzip: { valued: "-d", targetFlag: "-d" },
  tar: [
    { needs: "-x --extract", valued: "-f -C --directory", targetFlag: "-C --directory" },
    { subcommands: { "xf xvf xzf xzvf xvzf zxf zxvf xjf xJf": { valued: "-C", targetFlag: "-C" } } },
  ],

  git: {
    valued: "-C -c --git-dir --work-tree",
    subcommands: {
      "reset merge rebase pull stash cherry-pick revert am mv clean": {},
      apply: { unless: "--check --stat --numstat --cached" },
      "checkout switch": { valued: "-b -B -c -C", needsOperand: true },
      restore: [{ unless: "-S --staged" }, { needs: "-W --worktree" }],
      rm: { unless: "--cached" },
    },
  },
  gh: { subcommands: { pr: { subcommands: { checkout: {} } } } },

  "eslint biome oxlint stylelint standard markdownlint golangci-lint ruff rubocop": FIXES,
  "prettier gofmt goimports gofumpt shfmt": { needs: "-w --write", targets: all },
  "clang-format autopep8 yapf autoflake": { needs: "-i --in-place", targets: all },
  rubocop: { needs: "-a -A", targets: all },
  "black isort rustfmt": { ...FORMATS, unless: `${DRY_RUN} --check-only` },
  "ruff dprint deno terraform dart dotnet mix zig": { subcommands: { "format fmt": FORMATS } },
  cargo: { subcommands: { "fmt fix add remove rm update": { unless: DRY_RUN }, clippy: { needs: "--fix" } } },
  go: { subcommands: { "fmt fix get generate": {}, mod: { subcommands: { "tidy edit init vendor": {} } } } },
  "npm pnpm yarn bun": [
    { needs: "--fix --write" },
    {
      valued: "--prefix -C --cwd --dir --filter --workspace",
      subcommands: { ...PACKAGES, ...FIXING_SCRIPTS, run: { subcommands: FIXING_SCRIPTS } },
    },
  ],
  "pip pip3 uv poetry pipenv pdm bundle composer": { subcommands: { ...PACKAGES, pip: { subcommands: PACKAGES } } },
};
