import { messageOf } from "../../../api/basics.ts";
import { loadEach, type Problem, withPlansListed } from "../../../api/problems.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";

async function* loadAll(source: string): ReturnType<typeof loadEach> {
  try {
    for (const listed of await withPlansListed([source], console.error))
      yield* loadEach(listed, { cwd: process.cwd() });
  } catch (error) {
    yield { source, error: messageOf(error) };
  }
}

export async function show(sources: string[], { json }: WorkspaceFlags): Promise<number> {
  let exitCode: number = EXIT.ok;
  for (const source of sources) {
    for await (const loaded of loadAll(source)) {
      if ("error" in loaded) exitCode = EXIT.usage;
      if (json) console.log(JSON.stringify("error" in loaded ? loaded : loaded.problem));
      else if ("error" in loaded) console.error(loaded.error);
      else print(loaded.source, loaded.problem);
    }
  }
  return exitCode;
}

function print(source: string, problem: Problem): void {
  const { number, title, difficulty, signature, examples, warnings = [] } = problem;
  const params = signature.params.map(({ name, type }) => `${name}: ${type}`).join(", ");
  const call =
    signature.kind === "class"
      ? `class ${signature.name}(${params})`
      : `${signature.name}(${params}): ${signature.returns}`;
  const count = `${examples.length} example${examples.length === 1 ? "" : "s"}`;
  console.log([`${number > 0 ? `${number}. ` : ""}${title}`, difficulty, count, call].join(" · "));
  for (const warning of warnings) console.error(`${source}: ${warning}`);
}
