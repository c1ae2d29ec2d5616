// Turns what harness/tests.cpp says into a run's progress.
import { z } from "zod";
import type { Failure, TestCase } from "../../enforcer/runners/result.ts";
import type { Progress } from "../../enforcer/runners/run-record.ts";
import { shorten } from "../../enforcer/text.ts";
import type { RunPlace } from "../common/file-runner.ts";

const [text, number, isInHook] = [z.string(), z.number(), z.boolean()];
const event = <Name extends string, Values extends z.ZodType>(name: Name, values: Values) =>
  z.object({ event: z.literal(name), values });

const eventSchema = z.discriminatedUnion("event", [
  /** The tests' names, and the number of versions of the solution, which is 0 in a usual run. */
  event("listed", z.tuple([z.array(text), number])),
  /** The version, and the test's place. */
  event("started", z.tuple([number, number])),
  /** These two have a message, a file and a line. */
  event("failure", z.tuple([text, text, number, isInHook])),
  event("fault", z.tuple([text, text, number, isInHook, number])),
  event("input", z.tuple([z.array(z.unknown())])),
  event("call", z.tuple([number, text, z.array(z.unknown())])),
  /** Whether it was skipped, and the number of its assertions. */
  event("ended", z.tuple([z.boolean(), number])),
  event("exited", z.tuple([number.nullable()])),
  event("finished", z.tuple([])),
]);

type Result = Pick<TestCase, "status" | "failure">;

const MESSAGE_LIMIT = 1500;
const LINE_LIMIT = 300;

/** The file that holds one version of the solution, beside the test file. */
export function versionFile(version: number): string {
  return `version-${version}.cpp`;
}

function failed(failure: Failure): Result {
  return { status: "failed", failure };
}

function tidied(message: string): string {
  const lines = message
    .replace(/\{ [^{}]*\((nullopt|-?\d+)\)[^{}]*\}/g, (list) => list.replace(/\((-?\d+)\)/g, "$1"))
    .replaceAll("(nullopt)", "null")
    .trim()
    .split("\n");
  return shorten(lines.map((line) => shorten(line, LINE_LIMIT)).join("\n"), MESSAGE_LIMIT);
}

export class TestEvents {
  private readonly place: Pick<RunPlace, "mirror" | "testFile">;
  private names: string[] = [];
  private hasVersions = false;
  private running: { id: string; name: string; inputs: unknown[][]; result?: Result } | undefined;

  constructor(place: Pick<RunPlace, "mirror" | "testFile">) {
    this.place = place;
  }

  /** What is no event, such as a print, is progress already. */
  read(message: unknown): unknown[] {
    const parsed = eventSchema.safeParse(message).data;
    return parsed ? this.progressOf(parsed) : [message];
  }

  private test(version: number, index: number): { id: string; name: string } {
    const name = this.names[index] ?? "";
    return { id: `${version} ${index}`, name: this.hasVersions ? `${version} ${name}` : name };
  }

  private at(path: string, line: number): Failure["at"] {
    const { mirror } = this.place;
    return path.startsWith(`${mirror}/`) ? { file: path.slice(mirror.length + 1), line } : undefined;
  }

  private faultOf(what: string, at: Failure["at"], inHook: boolean): Failure {
    if (what === "") return { kind: "timeout", message: "The code did not finish in time." };
    const message = tidied(`The code ${what}${at ? ` (${at.file.split("/").at(-1)}, line ${at.line})` : ""}.`);
    if (!inHook) return { kind: "thrown", message, at };
    // A fixture may build the object under test, and then fails in code that is yet to be written.
    const kind = at?.file === this.place.testFile ? "broken" : "thrown";
    return { kind, message: `The test's fixture failed. ${message}`, at };
  }

  private progressOf({ event, values }: z.infer<typeof eventSchema>): Progress[] {
    const { running } = this;
    if (event === "finished") return [{ type: "finished" }];
    if (event === "listed") {
      [this.names, this.hasVersions] = [values[0], values[1] > 0];
      const tests = Array.from({ length: Math.max(1, values[1]) }).flatMap((_, version) =>
        this.names.map((_name, index) => ({ ...this.test(version, index), status: "unfinished" as const })),
      );
      return [{ type: "tests", tests }];
    }
    if (event === "started") {
      this.running = { ...this.test(...values), inputs: [] };
      return [{ type: "running", id: this.running.id, stage: "body" }];
    }
    if (!running) {
      if (event !== "fault") return [];
      const { message, at } = this.faultOf(values[0], this.at(values[1], values[2]), false);
      const file = values[4] > 0 ? this.place.testFile.replace(/[^/]*$/, versionFile(values[4])) : at?.file;
      const error = { file: file ?? this.place.testFile, kind: "other" as const, at };
      return [
        { type: "errors", errors: [{ ...error, message: `Outside any test: ${message}` }] },
        { type: "finished" },
      ];
    }
    switch (event) {
      case "input":
        running.inputs.push(values[0]);
        return [];
      case "call": {
        const [names, lists] = running.inputs[values[0]] ?? [];
        if (Array.isArray(names) && Array.isArray(lists)) {
          names.push(values[1]);
          lists.push(values[2]);
        }
        return [];
      }
      case "failure": {
        const [message, at] = [tidied(values[0]), this.at(values[1], values[2])];
        running.result ??= failed(
          values[3] || !at
            ? { kind: "broken", message: `The test's fixture failed. ${message}`, at }
            : { kind: "assertion", message, at },
        );
        return [];
      }
      case "fault":
        running.result ??= failed(this.faultOf(values[0], this.at(values[1], values[2]), values[3]));
        return [];
      case "ended":
        if (values[0]) running.result ??= { status: "skipped" };
        else if (values[1] > 0) running.result ??= { status: "passed" };
        else
          running.result ??= failed({
            kind: "broken",
            message: "The test asserts nothing. Use EXPECT_EQ or the like.",
          });
        return [];
      case "exited": {
        const how = values[0] === null ? "crashed the process" : `ended the process with exit code ${values[0]}`;
        const { id, name, inputs, result = failed(this.faultOf(how, undefined, false)) } = running;
        this.running = undefined;
        return [{ type: "tests", tests: [{ id, name, ...result, ...(inputs.length > 0 && { meta: { inputs } }) }] }];
      }
    }
  }
}
