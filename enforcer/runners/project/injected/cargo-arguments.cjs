// Takes the arguments of `cargo test` apart, so that they can be put together for fewer tests.
const CARGO_VALUE =
  /^(-[pFjZ]|--(package|exclude|features|jobs|profile|target|target-dir|manifest-path|lockfile-path|config|color|message-format|bin|test|example|bench))$/;
const HARNESS_VALUE = /^(-Z|--(skip|test-threads|color|format|logfile|shuffle-seed))$/;
const TARGET = /^--(lib|doc|all-targets|(bin|test|example|bench)s?)(=|$)/;
/** These would hide or garble the lines that name each test. */
const OUTPUT = /^(-q|-v+|--(quiet|verbose|color|(message-)?format|no-?capture|show-output|(no-)?fail-fast))(=|$)/;

/** Each option together with its value. */
function grouped(words, takesValue) {
  const groups = [];
  for (let at = 0; at < words.length; at++) {
    groups.push(takesValue.test(words[at]) ? [words[at], words[++at] ?? ""] : [words[at]]);
  }
  return groups.filter(([word]) => !OUTPUT.test(word));
}

function parseArguments(args) {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const toolchain = args[0].startsWith("+") ? [args[0]] : [];
  const own = grouped(args.slice(toolchain.length, end), CARGO_VALUE);
  const harness = grouped(args.slice(end + 1), HARNESS_VALUE);
  const isWord = ([word]) => !word.startsWith("-");
  const isFilter = (group) => isWord(group) || /^--(skip|exact)(=|$)/.test(group[0]);
  return {
    toolchain,
    options: own.filter((group) => !isWord(group) && !TARGET.test(group[0])).flat(),
    manifest: own.filter(([word]) => word.startsWith("--manifest-path")).flat(),
    targets: own.filter(([word]) => TARGET.test(word)).flat(),
    // The first word is `test` itself.
    name: own.filter(isWord).flat().slice(1),
    filters: harness.filter(isFilter).flat(),
    harnessOptions: harness.filter((group) => !isFilter(group)).flat(),
  };
}

module.exports = { parseArguments };
