import { join, posix } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { isWithin, namesIn, readIfThere } from "../../disk.ts";
import { matcher } from "../../globs.ts";
import { filesIn } from "../../snapshots/walker.ts";
import { asGlob, firstIn, type Layout, readData, withConfigured } from "./layout.ts";

const TESTS = [
  "**/test_*.py",
  "**/*_test.py",
  "**/conftest.py",
  "**/{test,tests}/**",
  "**/{tests,tests_*}.py",
  "test.py",
  "{fixtures,**/testdata,**/__snapshots__}/**",
];
const MARKERS = ["manage.py", "conftest.py", "pyproject.toml", "setup.cfg", "setup.py", "tox.ini"];
const NAMED_FOR_TESTS = /(^|[/_-])(tests?|testing|testsuite|specs?|checks|e2e|unit|integration|functional)([/_-]|$)/;

const words = z
  .union([z.array(z.string()), z.string().transform((text) => text.split(/\s+/).filter(Boolean))])
  .default([]);
const optionsSchema = z.object({ python_files: words, testpaths: words });
type Options = z.infer<typeof optionsSchema>;

const pyprojectSchema = z.object({
  tool: z.object({ pytest: optionsSchema.extend({ ini_options: optionsSchema.optional() }).optional() }).optional(),
});

function fromPyproject(text: string): Options | undefined {
  const pytest = pyprojectSchema.parse(parse(text)).tool?.pytest;
  return pytest?.ini_options ?? pytest;
}

function fromToml(text: string): Options {
  return optionsSchema.parse(parse(text).pytest ?? {});
}

/** A value goes on over the indented lines after it. */
function fromIni(text: string, section: string): Options | undefined {
  const sections = text.replace(/^[ \t]*[#;].*/gm, "").split(/^(?=\[)/m);
  const body = sections.find((each) => each.startsWith(`[${section}]`));
  if (body === undefined) return undefined;
  const entries = [...body.matchAll(/^(\w+)[ \t]*[=:](.*(?:\s*\n[ \t]+.*)*)/gm)];
  return optionsSchema.parse(
    Object.fromEntries(entries.map(([, name, value = ""]) => [name, value.replace(/["']/g, "")])),
  );
}

const fromOwnIni = (text: string): Options => fromIni(text, "pytest") ?? optionsSchema.parse({});

/** In pytest's order. It reads only the first that has its section. */
const CONFIGURATIONS: Record<string, (text: string) => Options | undefined> = {
  "pytest.toml": fromToml,
  ".pytest.toml": fromToml,
  "pytest.ini": fromOwnIni,
  ".pytest.ini": fromOwnIni,
  "pyproject.toml": fromPyproject,
  "tox.ini": (text) => fromIni(text, "pytest"),
  "setup.cfg": (text) => fromIni(text, "tool:pytest"),
};

function configurationOf(root: string): (Options & { file: string }) | undefined {
  for (const [file, read] of Object.entries(CONFIGURATIONS)) {
    const options = readData(root, file, read);
    if (options) return { ...options, file };
  }
  return undefined;
}

/** `testpaths` also names packages whose tests lie beside their code. Those stay source. */
function configuredTests(root: string, { python_files: patterns, testpaths }: Options): string[] {
  const named = patterns.map((pattern) => `**/${pattern}`);
  const isTest = matcher([...TESTS, ...named]);
  const holdsOnlyTests = (path: string): boolean => {
    const files = filesIn(root).filter((file) => isWithin(path, file) && file.endsWith(".py"));
    return files.length > 0 && files.every(isTest);
  };
  const paths = testpaths.map((path) => posix.normalize(path));
  const whole = paths.filter((path) => NAMED_FOR_TESTS.test(path) || holdsOnlyTests(path));
  return [...named, ...whole.map((path) => asGlob(root, path))];
}

function interpreter(root: string): string {
  if (firstIn(root, ["uv.lock"])) return "uv run python";
  if (firstIn(root, ["poetry.lock"])) return "poetry run python";
  return firstIn(root, [".venv/bin/python", "venv/bin/python"]) ?? "python3";
}

function dependsOnPytestDjango(root: string): boolean {
  const lists = [
    ...namesIn(root).filter((name) => /requirements.*\.(txt|in)$|^(pyproject\.toml|Pipfile|setup\.cfg)$/.test(name)),
    ...namesIn(join(root, "requirements")).map((name) => `requirements/${name}`),
  ];
  return lists.some((name) => /pytest[-_]django/i.test(readIfThere(root, name) ?? ""));
}

export function detectPython(root: string): Layout | undefined {
  const configuration = configurationOf(root);
  const basis =
    configuration?.file ??
    firstIn(root, MARKERS) ??
    ["", "tests", "test"]
      .flatMap((folder) => namesIn(join(root, folder)))
      .find((name) => /^test_.*\.py$|_test\.py$/.test(name));
  if (!basis) return undefined;
  const usesDjangoRunner = basis === "manage.py" && !firstIn(root, ["conftest.py"]) && !dependsOnPytestDjango(root);
  return {
    basis,
    code: ["**/*.py"],
    tests: withConfigured(TESTS, configuration ? configuredTests(root, configuration) : [], ["py"]),
    command: `${interpreter(root)} ${usesDjangoRunner ? "manage.py test" : "-m pytest"}`,
  };
}
