import { awkOnlyPrints } from "./awk-program.js";
import type { Grammar, List, Table } from "./flags.js";
import { sedOnlyPrints } from "./sed-script.js";

/** One way to call a program that changes nothing. A program may have several. */
export interface Reader extends Grammar {
  /** Flags that write or run something. Long ones count when abbreviated. A pattern is tried on every word. */
  never?: List | RegExp;
  /** One of these flags must be there. */
  needs?: List;
  /** How many operands there may be, or what they must look like with a space between each two. */
  operands?: number | RegExp;
  /** Judges the value of each `-e`, or else the first operand. */
  script?: (text: string) => boolean;
  /** The first operand picks one of these, and no flag may precede it but those in `only` and `valued`. */
  subcommands?: Table<Reader>;
}

/** No argument can make the program write. */
export const ALWAYS: Reader = {};

const alone = (flags: List): Reader => ({ only: flags, needs: flags, operands: 0 });

const GIT_LOG: Reader = { never: "--output", valued: "-S -G --grep --author --since --until" };
const GIT_REFS = "-i --color --no-color --column --no-column --ignore-case";
const GIT_FILTERS = "-l --list --contains --no-contains --merged --no-merged --points-at";
const GIT_BRANCH = `${GIT_REFS} -a -r -v --all --remotes --verbose --show-current --abbrev --no-abbrev`;
const GIT_CONFIG = "-z --global --local --system --worktree --show-origin --show-scope --name-only --bool --int";
const GIT_CONFIG_QUERIES = "-l --list --get --get-all --get-regexp --get-urlmatch";

const GIT: Reader = {
  only: "-P --no-pager --no-optional-locks --literal-pathspecs",
  valued: "-C -c --git-dir --work-tree",
  values: { "-c": /^((color\.[\w.]+|core\.quotepath|log\.(date|decorate)|diff\.renames)=|core\.pager=(cat)?$)/i },
  subcommands: {
    [`status ls-files ls-tree rev-parse merge-base describe name-rev show-ref show-branch for-each-ref cat-file
      check-ignore check-attr count-objects cherry var version`]: ALWAYS,
    "log show diff blame annotate shortlog whatchanged rev-list diff-tree diff-index diff-files range-diff": GIT_LOG,
    grep: { never: "-O --open-files-in-pager", valued: "-e" },
    branch: [
      { only: GIT_BRANCH, valued: "--sort --format", operands: 0 },
      { only: `${GIT_BRANCH} ${GIT_FILTERS}`, valued: "--sort --format", needs: GIT_FILTERS },
    ],
    tag: [
      { only: GIT_REFS, valued: "--sort --format", operands: 0 },
      { only: `${GIT_REFS} ${GIT_FILTERS} -n`, valued: "--sort --format", needs: `${GIT_FILTERS} -n` },
    ],
    config: [
      { only: GIT_CONFIG, valued: "-f --file", ordered: true, operands: /^(\w+\.\S+|list|get \S+)$/ },
      { only: `${GIT_CONFIG} ${GIT_CONFIG_QUERIES}`, valued: "-f --file", ordered: true, needs: GIT_CONFIG_QUERIES },
    ],
    remote: [
      { only: "-v --verbose", operands: 0 },
      { only: "-v", subcommands: { "show get-url": ALWAYS } },
    ],
    reflog: [
      { never: "--output", valued: "-n", operands: /^(HEAD|main|master)?$/ },
      { subcommands: { show: GIT_LOG } },
    ],
    "stash notes": { subcommands: { "list show": GIT_LOG } },
    "worktree sparse-checkout": { subcommands: { list: ALWAYS } },
    submodule: [{ only: "", operands: 0 }, { subcommands: { "status summary": ALWAYS } }],
    "symbolic-ref": { only: "-q --quiet --short", operands: 1 },
    "ls-remote": { only: "-h -t -q --heads --tags --refs --symref --get-url" },
    clean: { only: "-n --dry-run -d -x -X", needs: "-n --dry-run" },
    help: { only: "-a --all" },
  },
};

const GH_VIEW: Reader = { never: "-w --web", valued: "-R --repo -q --jq --json -S --search" };

const GH: Reader = {
  subcommands: {
    "pr issue run repo release workflow gist label auth": { subcommands: { "list view status diff checks": GH_VIEW } },
    "search status": GH_VIEW,
    api: {
      only: "-i --include --paginate --slurp",
      valued: "-q --jq -t --template -H --header -X --method",
      values: { "-X": /^GET$/, "--method": /^GET$/ },
    },
  },
};

const PIP: Reader = {
  subcommands: { "list show freeze check": { never: "--log --log-file --local-log --python --cache-dir" } },
};

const DOCKER_QUERIES = "ps ls images logs inspect top port history version info";
const TAR: Reader = { only: "-v -z -j -J --verbose --gzip --wildcards", valued: "--exclude" };
const TO_STDOUT = "-c -l -t --stdout --list --test";

export const READERS: Table<Reader> = {
  [`: [ test true false echo cd pushd popd pwd exit break continue sleep wait which whereis type
    ls cat tac head tail nl wc cut tr paste join comm column fold fmt rev expand unexpand seq expr numfmt tsort
    grep egrep fgrep zgrep diff cmp jq od hexdump strings zcat bzcat xzcat zipinfo readelf diffstat dpkg-query
    stat du df realpath readlink basename dirname cksum md5 md5sum shasum sha1sum sha256sum sha512sum b2sum
    id whoami groups uname arch nproc uptime free ps pgrep lsof netstat lscpu printenv locale getconf sw_vers`]: ALWAYS,

  printf: { never: "-v", ordered: true },
  read: { only: "-r", valued: "-d", values: { "-d": /^$/ }, ordered: true, operands: /^\w*( \w+)*$/ },
  set: { only: "-e -u -x", valued: "-o", values: { "-o": /^(pipefail|errexit|nounset)$/ }, operands: 0 },
  command: { only: "-v -V", needs: "-v -V", ordered: true },
  "env hostname alias": { only: "", operands: 0 },
  date: { only: "-u -R -I --utc --iso-8601", valued: "-d --date -r", operands: /^(\+.*)?$/ },

  find: { never: /^-(delete|exec|ok|fprint|fls)/, valued: "-name -iname -path -ipath -regex -newer" },
  fd: { never: "-x -X --exec --exec-batch", valued: "-e -t -E -d" },
  rg: { never: "--pre --hostname-bin", valued: "-e --regexp -g --glob -t --type" },
  "ag ack": { never: "--pager --output" },
  man: { only: "-k -f" },
  journalctl: { only: "-f -e -r -x -b -k --no-pager", valued: "-u --unit -n --lines -p -o --since --until" },
  systemctl: {
    only: "--user --no-pager",
    subcommands: { "status show cat is-active is-enabled list-units list-timers": ALWAYS },
  },
  tree: { never: "-o -R" },
  file: { never: "-C --compile" },
  sort: { never: "-o --output --compress-program", valued: "-k -t -S -T" },
  "base64 shuf iconv": { never: "-o --output" },
  uniq: { valued: "-f -s -w", ordered: true, operands: 1 },
  // xxd takes `-ps` for one flag, not for `-p` and an `-s` with a value.
  xxd: { never: /^--?[a-z]{2}/i, valued: "-c -g -l -o -s", ordered: true, operands: 1 },
  tee: { only: "-a", ordered: true, operands: /^(\/dev\/(null|stderr))?$/ },
  yq: { never: "-i --inplace --in-place -s --split-exp --split-exp-file" },
  "cloc tokei": { only: "--by-file --files", valued: "--exclude-dir --include-lang --exclude" },
  "bat batcat": {
    only: "-n -p -A --plain --number",
    valued: "-r -l --line-range --language --style --paging",
    values: { "--paging": /^never$/ },
  },
  "nm objdump": { never: "--plugin" },
  ss: { only: "-a -l -n -p -t -u -x" },
  "sed gsed": {
    only: "-n -E -r -s -u -z --quiet --silent --regexp-extended --separate --null-data",
    valued: "-e --expression",
    script: sedOnlyPrints,
  },
  "awk gawk mawk nawk": { only: "", valued: "-F -v", ordered: true, script: awkOnlyPrints },

  tar: [
    {
      only: `${TAR.only} -t -x -O --list --to-stdout`,
      valued: "-f --file --exclude",
      needs: "-t -O --list --to-stdout",
    },
    { subcommands: { "tf tvf tzf ztf tzvf tvzf ztvf tjf tjvf tJf tJvf xOf xzOf xOzf": TAR } },
  ],
  unzip: { only: "-l -p -t -v -Z -q", needs: "-l -p -t -v -Z", ordered: true },
  "gzip gunzip bzip2 bunzip2 xz unxz zstd": { only: `${TO_STDOUT} -d -k -q -v`, needs: TO_STDOUT },
  curl: {
    only: "-s -S -L -I -i -f -v -k --silent --show-error --location --head --fail --compressed",
    valued: "-H --header -A -m --max-time --connect-timeout -X -o -w",
    values: { "-X": /^(GET|HEAD)$/, "-o": /^\/dev\/null$/, "-w": /^([\w\s:=\\]|%\{\w+\})*$/ },
  },

  git: GIT,
  gh: GH,
  taskkeel: {
    only: "--json",
    valued: "--root --scope --session --task",
    subcommands: {
      "status brief": ALWAYS,
      "mode trail": { only: "--json", valued: "--root --scope --session --task", operands: 0 },
      archive: { subcommands: { "list search show": ALWAYS } },
    },
  },
  "npm pnpm": {
    only: "-g -r",
    valued: "--prefix --filter",
    subcommands: {
      "ls list view info show why outdated root prefix help": { never: "--logs-dir --cache" },
      "config pkg": { subcommands: { "get list": { never: "--logs-dir --cache" } } },
      "run audit": { only: "--json --omit --audit-level", operands: 0 },
    },
  },
  yarn: { subcommands: { "list info why": { only: "--json", valued: "--depth --pattern" } } },
  "pip pip3": PIP,
  uv: { subcommands: { pip: PIP } },
  "poetry composer": { subcommands: { show: { only: "--tree --latest --outdated" } } },
  "python python3": {
    only: "-m",
    needs: "-m",
    subcommands: { pip: PIP, "json.tool": { only: "--sort-keys", valued: "--indent", operands: 1 } },
  },
  go: { subcommands: { "version help doc env list": { never: /^--?(w|u|mod|modfile|toolexec|http)(=|$)/ } } },
  cargo: [
    alone("--list"),
    {
      subcommands: {
        "version help search locate-project": { only: "", valued: "--limit" },
        // Without one of these flags, both may write Cargo.lock.
        "tree metadata": { never: "--config", needs: "--locked --frozen --no-deps", valued: "-p -i -e" },
      },
    },
  ],
  rustup: {
    subcommands: { show: { only: "", operands: 0 }, "toolchain target component": { subcommands: { list: ALWAYS } } },
  },
  "docker podman": {
    subcommands: {
      [DOCKER_QUERIES]: ALWAYS,
      "container image network volume context": { subcommands: { [DOCKER_QUERIES]: ALWAYS } },
      compose: { valued: "-f --file -p", subcommands: { [DOCKER_QUERIES]: ALWAYS, config: { never: "-o --output" } } },
    },
  },
  kubectl: {
    valued: "-n --namespace --context",
    subcommands: { "get describe logs version explain": { never: "--kubeconfig --cache-dir --profile --log-file" } },
  },
  "brew conda gem apt": { subcommands: { "list info show": { only: "--versions --json --installed" } } },
  dpkg: { only: "-l -L -s -S", needs: "-l -L -s -S" },

  [`node npm npx pnpm yarn bun deno tsc python python3 pip pip3 uv poetry pytest ruff mypy go cargo rustc rustup java
    javac mvn gradle dotnet ruby gem bundle perl php composer gcc g++ cc clang make cmake bash zsh git gh docker podman
    kubectl terraform psql sqlite3 curl sed awk tar taskkeel`]: alone("--version --help"),
  "node npm pnpm yarn bun tsc ruby perl php mvn gradle docker taskkeel": alone("-v -h"),
  "python python3 pip pip3 cargo rustc": alone("-V -h"),
  "java javac": { never: /^(?!-version$)/, needs: "-v" },
};
