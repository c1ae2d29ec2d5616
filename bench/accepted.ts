// usage: node bench/accepted.ts FOLDER [EXTENSION...]   What `check` says of solutions that are known to be right.
// FOLDER has a folder for each problem, with problem.* (any format that tdd-pair reads) and right.py, right.java and so on.
import { readdirSync } from "node:fs";
import { extname, join } from "node:path";
import pLimit from "p-limit";
import { UserError } from "../enforcer/errors.ts";
import { checkFile, loadProblemFor } from "../orchestrator/exercise/judge/check.ts";

const LEAST_RIGHT = 0.94;
const MOST_WRONG = 0.01;
const AT_ONCE = 2;

async function verdictOf(dir: string, problemFile: string, file: string): Promise<{ status: string; why?: string }> {
  try {
    const problem = await loadProblemFor(problemFile, join(dir, file), { cwd: dir });
    const { status, examples, typeErrors } = await checkFile(problem, join(dir, file), {});
    return { status, why: typeErrors?.[0] ?? examples.find(({ verdict }) => verdict === status)?.detail };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { status: "refused", why: error.message };
  }
}

const [set, ...extensions] = process.argv.slice(2);
if (!set) {
  console.error("Usage: node bench/accepted.ts FOLDER [EXTENSION...]");
  process.exit(2);
}
const folders = readdirSync(set, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const solutions = folders.flatMap(({ name }) => {
  const files = readdirSync(join(set, name));
  const problem = files.find((file) => file.startsWith("problem.")) ?? "problem.md";
  return files
    .filter(
      (file) => file.startsWith("right") && (extensions.length === 0 || extensions.includes(extname(file).slice(1))),
    )
    .map((file) => ({ name, problem, file }));
});
for (const [extension, group] of Map.groupBy(solutions, ({ file }) => extname(file))) {
  const statuses = await pLimit(AT_ONCE).map(group, async ({ name, problem, file }) => {
    const { status, why } = await verdictOf(join(set, name), problem, file);
    if (status !== "right") console.log(`${status} ${name}/${file}: ${why?.replace(/\s+/g, " ").slice(0, 160)}`);
    return status;
  });
  const count = (status: string): number => statuses.filter((one) => one === status).length;
  const counts = ["right", "wrong", "unjudged", "refused"].map((status) => `${count(status)} ${status}`);
  console.log(`Of ${group.length} ${extension} solutions: ${counts.join(", ")}.`);
  if (count("right") < LEAST_RIGHT * group.length || count("wrong") > MOST_WRONG * group.length) process.exitCode = 1;
}
