// The layers of docs/architecture.md. Imports point down this list only, and folders in one row do not import each other.
const MODES = "orchestrator/modes";
const LAYERS = [
  ["app"],
  ["api"],
  ["orchestrator/batch", "orchestrator/reports", "orchestrator/doctor"],
  [`${MODES}/registry.ts`],
  require("node:fs")
    .readdirSync(`${__dirname}/${MODES}`, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? `${MODES}/${entry.name}` : [])),
  ["orchestrator/exercise"],
  ["orchestrator/engine"],
  ["roles", "languages"],
  ["enforcer"],
  ["templates"],
];

const within = (...folders) => `^(${folders.join("|")})(/|$)`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((row, index) =>
      row.flatMap((folder) => {
        const closed = LAYERS.slice(0, index + 1).flatMap((above) => above.filter((other) => other !== folder));
        return closed.length > 0
          ? forbid("imports-point-down", { path: within(folder) }, { path: within(...closed) })
          : [];
      }),
    ),
    forbid("front-ends-use-the-api", { path: within("app") }, { path: within(...LAYERS.slice(2).flat()) }),
    forbid("engine-knows-no-language", { path: within("orchestrator/engine") }, { path: within("languages") }),
    // Problem files and evaluation tasks write their signatures in TypeScript, whatever the solution's language.
    forbid(
      "languages-stay-behind-their-seam",
      { pathNot: within("languages", "orchestrator/exercise/problem", "orchestrator/batch/evaluate") },
      { path: "^languages/[^/]+/" },
    ),
    forbid(
      "only-the-user-submits",
      { pathNot: within("api/submit.ts", "orchestrator/exercise/submit") },
      { path: within("orchestrator/exercise/submit") },
    ),
    forbid("pi-stays-in-roles-and-app", { pathNot: within("roles", "app") }, { path: "@earendil-works/" }),
    forbid(
      "programs-start-in-the-executor",
      { pathNot: within("enforcer/process", "enforcer/runners/project/injected") },
      { path: "^(node:)?child_process$" },
    ),
    { ...forbid("no-cycles-between-folders", {}, { circular: true }), scope: "folder" },
    forbid("every-import-resolves", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
