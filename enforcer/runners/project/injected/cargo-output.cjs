// Reads what `cargo test --message-format=json` prints: cargo's messages, then each test program's lines.
const { existsSync, readFileSync } = require("node:fs");
const { basename, dirname, join, resolve } = require("node:path");

const PROGRAM = /^ +(?:Running .*\((.+)\)|Doc-tests (\S+))$/gm;
/** What a test's child process prints may stand before a line, or between its name and its result. */
const RESULT =
  /(?:^test|test(?= .* \.\.\. (?:ok|FAILED|ignored)$)) (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. (\w*)/gm;
const DOC_TEST = /^(.+?) - (?:(.+) )?\(line (\d+)\)$/;
const BACKTRACE = /^(stack backtrace:\n( +.*\n)*|note: (Some details are omitted|run with `RUST_BACKTRACE).*\n?)/gm;

function isMessage(line) {
  return line.startsWith('{"reason":"');
}

/** The file that holds the test `a::b::name` of the crate at `root`, and the test's name within that file. */
function locate(root, path) {
  let [file, folder, inline] = [root, dirname(root), []];
  const modules = path.split("::");
  const own = modules.pop();
  for (const name of modules) {
    const plain = name.replace(/^r#/, "");
    const declaration = new RegExp(
      `((?:#\\[[^\\]]*\\]\\s*)*)(?:pub(?:\\([^)]*\\))?\\s+)?mod\\s+(?:r#)?${plain.replace(/\W/g, ".")}\\s*;`,
    );
    const [isDeclared, attributes = ""] = declaration.exec(readFileSync(file, "utf8")) ?? [];
    const moved = /\bpath\s*=\s*"([^"]+)"/.exec(attributes)?.[1];
    const candidates = moved
      ? [resolve(inline.length > 0 ? folder : dirname(file), moved)]
      : [join(folder, `${plain}.rs`), join(folder, plain, "mod.rs")];
    const found = isDeclared && candidates.find(existsSync);
    folder = found && moved ? dirname(found) : join(folder, plain);
    [file, inline] = found ? [found, []] : [file, [...inline, name]];
  }
  return { file, name: [...inline, own].join(" > ") };
}

/** A doc-test is named after its item. Its line only puts it in order, since lines move. */
function identify(program, path, workspace) {
  const [, file, item, line] = (program.isDoc && DOC_TEST.exec(path)) || [];
  if (!file) return locate(program.root, path);
  return { file: resolve(workspace, file), name: item ? `doc-test > ${item}` : "doc-test", line: Number(line) };
}

/** The panic comes first, so that it is not cut off after much printing. */
function failureText(printed = "") {
  const text = printed.replace(BACKTRACE, "");
  const panic = [...text.matchAll(/^thread '.*?'(?: \(\d+\))? (panicked at .*?):?\n/gm)].at(-1);
  if (!panic) return text.trim();
  return [text.slice(panic.index + panic[0].length), panic[1], text.slice(0, panic.index)]
    .map((part) => part.trim())
    .join("\n")
    .trim();
}

function testsOf(program, workspace) {
  const { text } = program;
  const details = text.split(/^---- (.+) stdout ----$|^failures:$/m);
  const statuses = new Map();
  // Since the 2024 edition, doc-tests run in two batches.
  for (const batch of program.isDoc ? text.split(/^running \d+ tests?$/m) : [text]) {
    const [progress, ...rest] = batch.split(/^failures:$/m);
    const failed = new Set(rest.at(-1)?.match(/(?<=^ {4})\S.*/gm));
    for (const [, path, word] of progress.matchAll(RESULT)) {
      const passed = word === "ok" || program.hasEnded ? "passed" : "unfinished";
      statuses.set(path, word === "ignored" ? "skipped" : word === "FAILED" || failed.has(path) ? "failed" : passed);
    }
  }
  const overflow = /^thread '(.+)'.* has overflowed its stack/m.exec(program.hasEnded ? "" : text);
  if (overflow && overflow[1] !== "main") statuses.set(overflow[1], "failed");
  for (const path of program.listed ?? []) if (!statuses.has(path)) statuses.set(path, "unfinished");
  return [...statuses]
    .map(([path, status]) => {
      const printed = details.includes(path) ? details[details.indexOf(path) + 1] : overflow?.[0];
      return {
        ...identify(program, path, workspace),
        status,
        text: status === "failed" ? failureText(printed) : undefined,
      };
    })
    .sort((one, other) => (one.line ?? 0) - (other.line ?? 0) || one.name.localeCompare(other.name));
}

/** An error inside a macro is the fault of the place that uses the macro. */
function outermost(span) {
  return span.expansion ? outermost(span.expansion.span) : span;
}

function compileErrors(messages, workspace) {
  const byFile = new Map();
  for (const { reason, message, target } of messages) {
    if (reason !== "compiler-message" || message.level !== "error" || /^aborting due/.test(message.message)) continue;
    const span = message.spans.find(({ is_primary }) => is_primary);
    const file = span ? resolve(workspace, outermost(span).file_name) : target.src_path;
    byFile.set(file, new Set(byFile.get(file)).add(message.rendered.trim()));
  }
  return [...byFile].map(([file, texts]) => ({ file, text: [...texts].join("\n\n") }));
}

function parseOutput(output, workspace) {
  const lines = output.split("\n");
  const end = lines.findIndex((line) => line.startsWith('{"reason":"build-finished"')) + 1;
  const messages = lines
    .slice(0, end)
    .filter(isMessage)
    .map((line) => JSON.parse(line));
  const artifacts = messages.filter(({ reason }) => reason === "compiler-artifact");
  const built = artifacts.filter(({ executable, profile }) => executable && profile.test);
  const printed = lines.slice(end).join("\n");
  const headers = [...printed.matchAll(PROGRAM)].flatMap(({ 1: path, 2: library, index }) => {
    const artifact = path
      ? built.find(({ executable }) => basename(executable) === basename(path))
      : artifacts.findLast(({ target }) => target.name.replaceAll("-", "_") === library.replaceAll("-", "_"));
    return artifact ? { index, isDoc: !path, executable: artifact.executable, root: artifact.target.src_path } : [];
  });
  const programs = headers.map((header, at) => {
    const text = printed.slice(header.index, headers[at + 1]?.index);
    const count = (pattern) => text.match(pattern)?.length ?? 0;
    return { ...header, text, hasEnded: count(/^test result: /gm) >= count(/^running \d+ tests?$/gm) };
  });
  return { artifacts, built, programs, errors: compileErrors(messages, workspace), isBuilt: messages.at(-1)?.success };
}

/** The tests that `--list` has printed. */
function listedIn(text) {
  return text.match(/^.+(?=: test$)/gm) ?? [];
}

module.exports = { isMessage, listedIn, locate, parseOutput, testsOf };
