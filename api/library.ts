// The compiler checks the package's exports against the types that it ships.

import { UserError } from "../enforcer/errors.ts";
import { abandon } from "./abandon.ts";
import type * as Public from "./index.js";
import { check, checkAll, readProblem } from "./problems.ts";
import { useProxy } from "./proxy.ts";
import { coach, fix, practice, resume, solve, task } from "./sessions.ts";
import { submissionText, submit } from "./submit.ts";

function proxied<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>): typeof call {
  return async (...args) => {
    await useProxy();
    return call(...args);
  };
}

export const library = {
  solve: proxied(solve),
  fix: proxied(fix),
  coach: proxied(coach),
  practice: proxied(practice),
  task: proxied(task),
  resume: proxied(resume),
  abandon,
  check: proxied(check),
  checkAll: proxied(checkAll),
  readProblem: proxied(readProblem),
  submit: proxied(submit),
  submissionText,
  UserError,
} satisfies typeof Public;
