// Node strips no types under node_modules, and a build step would break installs from git.
import { createJiti } from "jiti";

const { library } = await createJiti(import.meta.url).import("./library.ts");

export const {
  solve,
  fix,
  coach,
  practice,
  task,
  resume,
  abandon,
  check,
  checkAll,
  readProblem,
  submit,
  submissionText,
  UserError,
} = library;
