// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell expansions
import { describe, expect, it } from "vitest";
import { firstWritingPart } from "./read-only.js";

describe("shell forms", () => {
  it.each([
    "# only a comment",
    "ls; pwd && (cd src || exit 1; ls) | { head -1; }",
    "if [[ -f a && ! -d b ]]; then cat a; else echo no; fi",
    'case "$1" in a) ls;; *) pwd;; esac',
    "ls >/dev/null 2>&1 </dev/null; echo no >&2; ls &>/dev/null 2>&-",
    "cat <<'EOF'\n$(rm a)\nEOF",
    'wc -l <<< "$(cat a)"',
    "echo `echo \\`pwd\\``",
    "/usr/bin/grep a b",
    '\\ls; "cat" a',
    "set -euo pipefail; ls",
    'n=0; for f in *; do n=$((n + 1)); done; echo "$n"',
  ])("allows %j", (line) => {
    expect(firstWritingPart(line)).toBeUndefined();
  });

  it.each([
    "ls > a",
    "ls 2>> a",
    "ls &> a",
    "ls >& a",
    "ls >| a",
    "cat <> a",
    'ls > "$out"',
    "> a",
    "{ ls; } > a",
    "while true; do ls; done > a",
    "cat <<EOF\n$(rm a)\nEOF",
    "cat <<EOF > a\nb\nEOF",
    "cat <(rm a)",
    'echo "${x:-$(rm a)}"',
    "echo $(( $(rm a) ))",
    "[[ -n $(rm a) ]]",
    "x=$(rm a)",
    "x=ls; $x",
    "./ls",
    "bin/cat a",
    "constructor",
    "ls() { pwd; }",
    "eval ls",
    "source env.sh",
    'echo "a',
    "echo $(ls &&)",
    "x='a[$(rm a)]'; echo $((x))",
    'echo "${x@P}"',
    "set -a",
  ])("denies %j", (line) => {
    expect(firstWritingPart(line)).toBeDefined();
  });
});

describe("wrappers", () => {
  it.each([
    "env LC_ALL=C timeout -k 1 5 nice -n 5 command ls",
    "time ls",
    "command -v rm",
    "env | sort",
    "bash -c 'ls | wc -l'",
    'sh -lc "git status"',
    "bash -euo pipefail -c 'sh -c ls'",
    "cat list | xargs -n1 -P4 wc -l",
    "find . -execdir cat {} \\; -exec wc -l {} +",
    'find . -exec sh -c \'echo "== $1"; head "$1"\' _ {} \\;',
    "find . -name '*.md' | xargs -I{} sh -c 'echo {}; head -3 {}'",
    "fd -e ts -x wc -l",
  ])("allows %j", (line) => {
    expect(firstWritingPart(line)).toBeUndefined();
  });

  it.each([
    "env rm a",
    "env -S 'rm a'",
    "timeout 5 rm a",
    "timeout $t ls",
    "command time -o a ls",
    "nohup ls",
    "sudo ls",
    "bash script.sh",
    'bash -c "$x"',
    'bash -c "ls $x"',
    "bash --rcfile a -ic ls",
    "echo ls | sh",
    "ls | xargs rm",
    "ls | xargs env",
    "ls | xargs sh -c",
    "cat list | xargs -I{} sh -c 'echo {}'",
    "find . -exec cat {} \\; -delete",
    "find . -exec cat {} + -exec rm {} +",
    "find . -exec {} \\;",
    "find . -exec uniq {} +",
    "find . -exec echo $x \\;",
    "find . -ok rm {} \\;",
    "find . -fprintf a %p",
    "fd -x rm",
    "fd -Hx rm",
    "fd -x echo \\; -x rm",
  ])("denies %j", (line) => {
    expect(firstWritingPart(line)).toBeDefined();
  });
});

describe("variables", () => {
  it.each([
    "LC_ALL=C TZ=UTC date",
    "GIT_PAGER=cat PAGER= git log",
    "export NO_COLOR=1; ls",
    "FILE=src/a.ts; sed -n 1p $FILE",
    'for f in src/*.ts; do sed -n 1,5p "$f"; done',
    'for n in 10 20; do sed -n "${n},$((n + 5))p" a; done',
    'for p in "a b" \'c|d\'; do rg "$p"; done',
    'git ls-files | while IFS= read -r f; do sed -n 1p "$f"; done',
    "git diff $(git merge-base HEAD main)..HEAD",
    'find "$HOME/.config" "$(pwd)" -name "$x"',
    "find . -print0 | xargs -0 file",
    "for c in $(git log -3 --format=%h); do git show $c; done",
    "grep -rl a src | sort | head -3 | xargs sed -n 1p",
    'sed -n 1p "src/$x" -- "$y"',
    "sort src/{a,b}.txt *.csv",
    'cat $x "$(cat list)"',
  ])("allows %j", (line) => {
    expect(firstWritingPart(line)).toBeUndefined();
  });

  it.each([
    "PAGER='rm a' git log",
    "GIT_EXTERNAL_DIFF=rm git diff",
    "GIT_TRACE=/a git status",
    "env LD_PRELOAD=a.so ls",
    "PATH=. ls",
    "PATH=.; ls",
    "export GIT_DIR=a",
    "export x",
    "for PATH in .; do ls; done",
    "read PATH",
    ": ${BASH_ENV:=a}",
    "IFS=:; x=a:-i; sed p $x",
    "x=-i; sed $x s/a/b/ a",
    "x='a -i'; sed p $x",
    "x=a; x+=' -i'; sed p $x",
    "sed p $x a; x=a",
    'for f in a -i; do sed p "$f" a; done',
    'f=a; for n in 1 2; do g=$f; sed p "$g" a; f=-i; done',
    'f=a-i; sed p "${f#a}" a',
    'f=a; read f; sed p "$f" a',
    'f=a; printf -v f %s -i; sed p "$f" a',
    "sed p src/$x",
    'sed p "a$@"',
    "sed p {-i,a}",
    "sed p {,}-i a",
    "sed p $(echo -i) a",
    "sed p $(find . -printf -i) a",
    'sed "$script" a',
    "echo -i | xargs sed p a",
    "ls | xargs sed p a < flags",
    "ls | cat flags | xargs sed p a",
    'cat flags | while read f; do sed p "$f" a; done',
    "uniq *.txt",
    "for c in expire; do git reflog $c --all; done",
  ])("denies %j", (line) => {
    expect(firstWritingPart(line)).toBeDefined();
  });
});

describe("sed and awk", () => {
  it.each([
    "sed -n '/^export/,/^}/p;$=' a",
    "sed -E -e 's|a/(w)|\\1 e|g' -e '2{/w/!d}' a",
    "sed 's/[/]/w/; y/we/ew/; 10q' a",
    "sed ':a;N;$!ba;s/\\n/ /g' a",
    "sed -n '\\|a/b|Ip' a",
    "sed '1i write this' a",
    "awk '$3 > 5 && NR >= 2 { print $1 }' a",
    "awk -F'|' -v n=\"$n\" '/a|b/ || $1 ~ /[^/]>/ { print \"a > b | c\" }' a",
    "awk '{ if ($1 > m) m = $1; s += $1 / 2 } END { print (m > 1 ? m : s) }' a",
    "awk '{ print $1\n if ($2 > 1) n++ }' $files",
  ])("allows %j", (line) => {
    expect(firstWritingPart(line)).toBeUndefined();
  });

  it.each([
    "sed -i s/a/b/ a",
    "sed -nEi.bak p a",
    "sed s/a/b/ a --in-pl",
    "sed --expr='w b' a",
    "sed -f script a",
    "sed -n '/a/w b' a",
    "sed -e p -e '1W b' a",
    "sed 's/a/b/gw b' a",
    "sed 's/a/b/ e' a",
    "sed 's/[/]/g/w p' a",
    "sed '1e rm a' a",
    "sed ':a;w b' a",
    "sed '1a text\nw b' a",
    "awk '{ print > \"b\" }' a",
    "awk '{ printf(\"%s\", $1) >> $2 }' a",
    "awk '{ print $1,\n $2 > \"b\" }' a",
    "awk '{ print | \"sh\" }' a",
    "awk 'BEGIN { \"rm a\" | getline }'",
    "awk 'BEGIN { system(\"rm a\") }'",
    "awk '{ x = $1 / 2; print x > \"b\"; y = $1 / 2 }' a",
    'awk \'/[/"]/ { print > "b" } #"\' a',
    "awk -f program a",
    "gawk -i inplace 1 a",
    "gawk '@include \"inplace\"; 1' a",
  ])("denies %j", (line) => {
    expect(firstWritingPart(line)).toBeDefined();
  });
});

describe("file programs", () => {
  it.each([
    "sort -t, -k2 -rn a",
    "sort -to a",
    "uniq -c -f 1 a",
    "xxd -l 64 a",
    "tree -L 2 -I node_modules",
    "rg --pretty -e -x",
    "yq .a b.yml",
    "ls | tee /dev/null",
    "tar tzf a.tgz",
    "tar -xOf a.tar b",
    "unzip -l a.zip",
    "gzip -dc a.gz",
    "date +%F",
    "curl -sS -o /dev/null -w '%{http_code}' localhost:3000",
  ])("allows %j", (line) => {
    expect(firstWritingPart(line)).toBeUndefined();
  });

  it.each([
    "sort -rob a",
    "sort a --out=b",
    "sort --compress-program=rm a",
    "uniq a b",
    "uniq - b",
    "xxd -r a b",
    "xxd -ps a b",
    "xxd a -p",
    "tree -ao b",
    "rg --pre=rm a",
    "file -C",
    "yq -Pi .a=1 b.yml",
    "tee -a b",
    "tar xf a.tar",
    "tar -cf a.tar b",
    "tar -tf a.tar --index-file=b",
    "tar tf a.tar -I rm",
    "unzip a.zip",
    "unzip a.zip -l",
    "gzip a",
    "gzip -S -c a",
    "zstd -c a -o b",
    "date -s now",
    "curl -O localhost/a",
    "curl -d a localhost",
    "python3 -m json.tool a b",
  ])("denies %j", (line) => {
    expect(firstWritingPart(line)).toBeDefined();
  });
});

describe("git", () => {
  it.each([
    'git --no-pager -C "$dir" -c color.ui=never log -20 --format=%h -S"$x" -- "$f"',
    "git show HEAD~1:a; git diff HEAD@{1}",
    "git branch -avv --sort=-committerdate",
    "git branch --contains HEAD",
    "git tag -l 'v*'; git tag -n5",
    "git stash show -p stash@{0}",
    "git remote -v; git remote get-url origin",
    "git config user.name; git config --global --get-regexp alias",
    "git worktree list; git reflog -5; git submodule status",
    "git symbolic-ref --short HEAD",
    "git clean -nd",
  ])("allows %j", (line) => {
    expect(firstWritingPart(line)).toBeUndefined();
  });

  it.each([
    "git log --output a",
    "git stash list --output=a",
    "git diff $x",
    "git -c core.pager=rm log",
    "git -c diff.external=rm diff",
    "git --exec-path=. status",
    "git grep -nOrm a",
    "git branch -v topic",
    "git branch -D topic",
    "git branch --list --delete topic",
    "git branch --sort --list topic",
    "git tag v1",
    "git stash pop",
    "git remote -v add a b",
    "git config user.name a",
    "git config user.name --get",
    "git config --unset user.name",
    "git config edit",
    "git worktree add a",
    "git reflog expire --all",
    "git symbolic-ref HEAD refs/heads/a",
    "git clean -fd",
    "git fetch",
    "git st",
  ])("denies %j", (line) => {
    expect(firstWritingPart(line)).toBeDefined();
  });
});

describe("toolchains", () => {
  it.each([
    "gh pr view 1 --json title; gh run list; gh api repos/a/b --jq .name",
    "node -v; python3 --version; java -version; go version",
    "npm ls --depth=0; npm view a version; npm config get registry",
    "python3 -m pip list; pip show a",
    "go list ./...; go env GOPATH",
    "cargo tree --locked",
    "docker ps -a; docker compose logs web",
    "taskkeel status; taskkeel --json brief; taskkeel archive search a; taskkeel mode",
  ])("allows %j", (line) => {
    expect(firstWritingPart(line)).toBeUndefined();
  });

  it.each([
    "gh pr merge 1",
    "gh api repos/a/b -f a=b",
    "gh api -X DELETE repos/a/b",
    "node a.js --version",
    "python3 -v",
    "python3 pip list",
    "unknown --version",
    "npm version patch",
    "npm audit fix",
    "npm config set a b",
    "npm test",
    "pip install a",
    "go env -w A=b",
    "go list -mod=mod ./...",
    "cargo tree",
    "docker run a --help",
    "taskkeel mode build",
    "taskkeel --json mode -- plan",
    'taskkeel mode "$x"',
    "echo build | xargs taskkeel mode",
    "taskkeel archive reindex",
    "taskkeel call task_list",
  ])("denies %j", (line) => {
    expect(firstWritingPart(line)).toBeDefined();
  });
});

it.each([
  ["ls && rm a; mv b c", "rm a"],
  ["echo $(touch a) | wc", "touch a"],
  ["echo `echo \\`touch a\\``", "touch a"],
  ["ls | sort > a", "sort > a"],
  ["(ls) >> a", ">> a"],
  ["ls; bash -c 'rm a'", "bash -c 'rm a'"],
  ["ls )", "ls )"],
])("names the part of %j that writes", (line, part) => {
  expect(firstWritingPart(line)).toBe(part);
});

it("denies a line that is too long or too deep to judge", () => {
  expect(firstWritingPart("echo ".padEnd(100_000, "a"))).toBeUndefined();
  expect(firstWritingPart("echo ".padEnd(100_001, "a"))).toBeDefined();
  expect(firstWritingPart(`${"echo $(".repeat(5000)}ls${")".repeat(5000)}`)).toBeDefined();
});
