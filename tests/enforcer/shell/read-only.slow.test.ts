import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { MAX_COMMAND_CHARACTERS, whyNotReadOnly } from "../../../enforcer/shell/read-only.ts";
import { git, repository } from "../../support/folders.ts";

const commands = (text: string) => text.trim().replaceAll("§", "$").split("\n");

/** These are also run. */
const LOCAL_READS = commands(String.raw`
cat a.txt | sort | uniq -c
git -C . status --short && git remote -v && git stash list; git tag -l; git branch -avv
git merge-base HEAD main; git cat-file -p HEAD; git config --get-regexp core; git config core.bare
git -c color.ui=never --no-pager log --oneline -5 -- a.txt
git branch --contains HEAD; git branch --list 'm*'; git reflog -3; git show HEAD:a.txt; git diff HEAD@{0}
cut -c1 a.txt | tr a-z A-Z | nl; basename a.txt; realpath .; /bin/ls
[ -f a.txt ] && wc -l a.txt
[[ -f a.txt && 1 -lt 2 ]] || false
grep -n '>' a.txt || true
ls 2>/dev/null >&2; ls &>/dev/null # rm a.txt
ls $(pwd) "$(dirname a.txt)"; echo $((1+1)) §{HOME:-x}
for f in *.txt; do sed -n 1,5p "$f"; sort $f; done
for ((i=0; i<2; i++)); do echo $i; done
n=0; while IFS= read -r line; do n=$((n+1)); echo "$line"; done < a.txt
if grep -q a a.txt; then (cd . && ls); else { echo no; }; fi
git diff $(git merge-base HEAD main); wc -l $(git ls-files); git log -1 -- $(ls); echo a=b
case a in a) echo a;; esac
diff <(sort a.txt) <(sort a.txt)
FILE=a.txt; sed -n '$p' $FILE
sed -n '/a/,/w/{s/w/e/gp;}' a.txt; sed -E 's|[/w]+|x|; 2q' a.txt; sed -e 1d -e 'y/ab/cd/' a.txt
awk -F: '$1 > 0 && /a|b/ { print $1, ($2 > 1), "a > b | c" } END { print NR / 2 }' a.txt
awk '{ if (NF > 1) print; n++ } n > 3 { exit }' a.txt
find . -name '*.txt' -not -path './.git/*' -exec sed -n 1p {} \; -exec wc -l {} +
find "$PWD" -name '*.txt' -print0 | xargs -0 grep -l a
LC_ALL=C sort -to -k1 a.txt; env TZ=UTC date +%F; command -v rm; time ls; node --version
set -euo pipefail; printf '%s\n' a | head -1; cut -d$'\t' -f1 a.txt
`);
const OTHER_READS = commands(`
npm --prefix web ls
rg --pretty -g '*.ts' -e "$x" src/{a,b}
fd -e tsx -tx
wget -qO- https://example.com
curl -sSL -o /dev/null -D - https://example.com
python3 -m pip list
`);
const WRITES = commands(String.raw`
echo x > a.txt
{ ls; } >> out
ls >& out
cat <> f
ls > "$f"
ls & rm f
echo "$(touch f)"
cat <(touch f)
echo §{x:-$(touch f)}
cat <<< $(touch f)
[[ -n $(touch f) ]]
for f in $(touch g); do :; done
x='a[$(touch f)]'; echo $((x))
x='a[$(touch f)]'; [[ $x -eq 1 ]]
x='a[$(touch f)]'; echo §{y:x} §{!x}
test -v 'a[$(touch f)]'
printf -v PATH .
read PATH
PATH=.; ls
for PATH in .; do ls; done
export GIT_EXTERNAL_DIFF=./x
GIT_EXTERNAL_DIFF=./x git diff
env GIT_PAGER=./x git log
ls() { rm f; }; ls
$cmd f
r\m f
./ls
eval ls
bash -c 'rm f'
command rm f
timeout 5 rm f
ls | xargs rm
ls | xargs sort
ls | tee f
node -e 1
python3 script.py
python -m pip install x
sed -i.bak s/a/b/ f
sed -ni p f
sed --in s/a/b/ f
sed s/a/b/ f -i
sed -n 'w out' f
sed 's/a/b/w out' f
sed 's/a/b/ge' f
sed -e p -e '1e touch f' f
sed 's/[/]/b/w out' f
sed -f script f
sed "$script" f
awk '{print > "out"}' f
awk '{printf("%s", $1) >> "out"}' f
awk 'BEGIN { system("touch f") }'
awk '{ print | "sh" }' f
awk '/"/ { print > "out" } /"/' f
awk -i inplace 1 f
sort -o f f
sort -uo f f
sort --out=f f
sort {-o,f} f
sort $'\x2do' f f
o=-o; sort $o f f
o='f -o'; sort $o f
uniq a b
uniq *.txt
tree -o f
date -s now
git diff --output=f
git branch new
git branch -f main HEAD~1
git tag v1
git stash
git config user.name x
git config user.name --list
git remote add a b
git reflog expire --all
git symbolic-ref HEAD refs/heads/x
git -c core.fsmonitor=./x status
git grep -O./x a
git commit -m x
find . -name a.txt -delete
find . -execdir rm {} +
find . -exec sed -i s/a/b/ {} \;
find . -fprint f
find . $action
fd -Hx rm
rg --pre ./x a
npm audit fix
npm install
yarn
wget https://example.com
curl -sO https://example.com
curl -XPOST https://example.com
curl -T f https://example.com
echo 'unclosed
`);

test("reading commands pass, and real bash changes nothing with them", async () => {
  const root = repository({ "a.txt": "b\na\n" });
  const state = () => git(root, "status", "--porcelain") + git(root, "for-each-ref") + git(root, "config", "-l");
  const before = state();
  for (const command of [...LOCAL_READS, ...OTHER_READS, "cat <<'END'\n$(touch f)\nEND"]) {
    expect.soft(await whyNotReadOnly(command), command).toBeUndefined();
  }
  for (const command of LOCAL_READS) execFileSync("bash", ["-c", command], { cwd: root, stdio: "pipe" });
  expect(state()).toBe(before);
});

test("anything else is refused, also where tests may run", async () => {
  const more = ["", "echo `touch f`", "cat <<END\n$(touch f)\nEND", "ls\nrm f", "l".repeat(MAX_COMMAND_CHARACTERS + 1)];
  for (const command of [...WRITES, ...more]) {
    expect.soft(await whyNotReadOnly(command, "/project"), command).toBeTypeOf("string");
  }
});

test("commands that strain the parsers are refused", async () => {
  for (const command of [`echo ${"$(".repeat(2000)}rm f${")".repeat(2000)}`, `sed 's/${"[^a][]a]".repeat(40)}' f`]) {
    expect(await whyNotReadOnly(command)).toBeTypeOf("string");
  }
});

test("a refusal names the program and the part at fault", async () => {
  expect(await whyNotReadOnly("ls && sort -uo f f")).toBe("sort: -uo can write or run another program.");
});

test("tests run only inside a folder whose changes the caller undoes", async () => {
  const checks = ["npm test", "cd /project/web && npx vitest run a.test.ts 2>&1 | tail", "python -m pytest -q tests"];
  for (const command of [...checks, "npx tsc --noEmit", "CI=1 timeout 60 go test -count=1 ./..."]) {
    expect.soft(await whyNotReadOnly(command, "/project"), command).toBeUndefined();
    expect.soft(await whyNotReadOnly(command), command).toContain("no snapshot");
  }
  const outside = ["cd /other && npm test", "pytest ../other", "for i in 1 2; do npm test; cd ..; done"];
  for (const command of [...outside, "npx tsc", "npm test -- -u", "npm run deploy", "pytest --basetemp=/x"]) {
    expect.soft(await whyNotReadOnly(command, "/project"), command).toBeTypeOf("string");
  }
});
