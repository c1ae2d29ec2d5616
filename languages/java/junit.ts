// Fetches JUnit, once for all workspaces.
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../enforcer/errors.ts";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";
import { firstLine } from "../../enforcer/text.ts";
import { cachedFolder } from "../common/toolchain.ts";
import { compileOwn } from "./compiler.ts";
import { judgeRuntime, type Runtime, withArchive, withJar } from "./jdk.ts";

/** Platform 1.11.4 is Jupiter 5.11.4, which support/pom.xml names too. */
const VERSION = "1.11.4";
const JAR = `org/junit/platform/junit-platform-console-standalone/${VERSION}/junit-platform-console-standalone-${VERSION}.jar`;
const SHA_256 = "b016ef6b1c3454d6d7c2c88ce081dabf289699686af6622d6e4e2e1b54b4a2fc";
const MAVEN_CENTRAL = "https://repo.maven.apache.org/maven2";
const FETCH_LIMIT_MS = 120_000;
const ADVICE = "Check the network, or set TDD_PAIR_MAVEN_URL to a mirror of Maven Central.";

export const TESTS = ["tddpair.Tests"];

const TYPICAL_TESTS = `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;
class SolutionTest extends LeetCode {
  @Test void passes() { assertAnswer(fromTree(toTree(1)), toList(1), ANY_ORDER); }
  @Test void fails() { assertEquals(1, 2); }
}`;

/** With curl, which trusts the machine's certificates, as a company's proxy requires. Node has a list of its own. */
async function download(signal?: AbortSignal): Promise<Buffer> {
  const base = (process.env.TDD_PAIR_MAVEN_URL || MAVEN_CENTRAL).replace(/\/+$/, "");
  // A mirror's address may hold a password, so it stays out of messages and of the command line.
  const from = URL.parse(base)?.host ?? "TDD_PAIR_MAVEN_URL";
  const { exitCode, missing, stdout, stderr } = await runCommand(trusted, {
    file: "curl",
    args: ["--fail", "--silent", "--show-error", "--location", "--globoff", "--config", "-"],
    input: `url = ${JSON.stringify(`${base}/${JAR}`)}`,
    timeoutMs: FETCH_LIMIT_MS,
    signal,
  });
  if (missing) throw new UserError("curl, which fetches JUnit once, was not found.", "Install curl.");
  if (exitCode === 0 && hash("sha256", stdout) === SHA_256) return stdout;
  const cause =
    exitCode === 0 ? "the file has another SHA-256 than the released one" : firstLine(stderr) || "it timed out";
  throw new UserError(`JUnit cannot be fetched from ${from} (${cause}).`, ADVICE);
}

/** The judge's runtime, JUnit and our launcher. Throws a UserError if one cannot be had. */
export async function testRuntime(signal?: AbortSignal): Promise<Runtime> {
  const junit = await cachedFolder("junit", [SHA_256], async (draft) =>
    writeFileSync(join(draft, "junit.jar"), await download(signal)),
  );
  const { jdk, jars } = await judgeRuntime();
  const runtime = await withJar({ jdk, jars: [...jars, join(junit, "junit.jar")] }, "java-tests", ["programs/junit"]);
  return withArchive(runtime, "java-tests-archive", async () => {
    const testFile = "SolutionTest.java";
    const classes = await compileOwn(runtime, { [testFile]: TYPICAL_TESTS });
    const tests = ["SolutionTest > passes", "SolutionTest > fails"];
    return { args: TESTS, messages: [{ classes, tests, folder: "", testFile, prints: 0 }, {}] };
  });
}
