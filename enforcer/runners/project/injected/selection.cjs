// The files whose tests are wanted. Each runner finds its files as usual, and then drops those that are not among them.
const { realpathSync } = require("node:fs");
const { basename } = require("node:path");

function realPath(path) {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

const listed = process.env.TDD_PAIR_SELECT;
const paths = new Set(JSON.parse(listed || "[]").map(realPath));
// A project may compile its tests into another folder, and run them there.
const compiledNames = new Set(
  [...paths].filter((path) => /\.[cm]?tsx?$/.test(path)).map((path) => basename(path).replace(/tsx?$/, "js")),
);

const isSelecting = Boolean(listed);

function isSelected(file) {
  return !isSelecting || paths.has(realPath(file)) || compiledNames.has(basename(file));
}

module.exports = { isSelecting, isSelected, realPath };
