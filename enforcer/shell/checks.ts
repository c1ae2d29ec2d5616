import { relative, resolve } from "node:path";
import { type Argument, literal, parseOptions, refuse } from "./arguments.ts";

const PYTEST = "-q --quiet -v --verbose -x -s -k= -m= -r= --tb= --co --collect-only --maxfail= --no-header --lf";
const JAVASCRIPT = "--run --silent --verbose --no-color --runInBand --ci -t= --testNamePattern=";

/** Commands that run a project's tests or type check, with the options that they may take. */
const CHECKS: [command: RegExp, options: string][] = [
  [/^(npm|pnpm|yarn) (run )?(test|typecheck|type-check)( --)? /, JAVASCRIPT],
  [/^(npx |(\.\/)?node_modules\/\.bin\/)?(vitest( run)?|jest) /, JAVASCRIPT],
  [/^(npx |(\.\/)?node_modules\/\.bin\/)?tsc (?=(.* )?--noEmit (?!false))/, "--noEmit -p= --project= --pretty"],
  [/^node --test /, "--test-name-pattern="],
  [/^(\.?venv\/bin\/)?(pytest|python3? -m (pytest|unittest)) /, PYTEST],
  [/^go (test|vet) /, "-v -short -race -cover -run -count="],
  [/^cargo (test|check) /, "-q --quiet --workspace --all-targets --lib -p="],
];

/** Says whether the words are a check, and refuses a check that reaches beyond `folder`. */
export function isCheck(words: Argument[], folder: string | undefined): boolean {
  const line = `${words.map(({ text }) => text.replaceAll(" ", "_")).join(" ")} `;
  for (const [command, options] of CHECKS) {
    const start = command.exec(line)?.[0];
    if (!start || /^\S+ --version $/.test(line)) continue;
    if (!folder) refuse("it runs the project's code, and no snapshot is there to undo what that changes");
    const rest = words.slice(start.split(" ").length - 1).filter(({ text }) => !/^-(count|run)=/.test(text));
    const { operands, values } = parseOptions(rest, options);
    for (const path of [...operands, ...values("-p --project")]) refuseOutside(folder, path);
    return true;
  }
  return false;
}

export function refuseOutside(folder: string, path: Argument): void {
  const text = literal(path);
  const leaves = text.split("/").includes("..") || /^\.\.(\/|$)/.test(relative(folder, resolve(folder, text)));
  if (leaves || text.startsWith("-")) refuse(`tests run only inside the project, and ${text} may be outside it`);
}
