import { expect, it } from "vitest";
import { readUtterance } from "../../../../orchestrator/exercise/learner/commands.ts";

it.each([
  ["I’m stuck!", { command: "stuck" }],
  ["stuck TODO 2", { command: "stuck", todo: 2 }],
  ["/CONTINUE.", { command: "continue" }],
  ["ｈｉｎｔ", { command: "hint" }],
  ["idk", { command: "hint" }],
  ["'reveal' 3", { command: "reveal", todo: 3 }],
  ["?", { command: "help" }],
  ["Give  up", { command: "give-up" }],
  ["run", { command: "run" }],
  ["run [1, 2], 3", { command: "run", args: "[1, 2], 3" }],
  ["Run nums = [1]", { command: "run", args: "nums = [1]" }],
  ['run "Ab"', { command: "run", args: '"Ab"' }],
  ["run example 3", { command: "run", args: "example 3" }],
  ["run -4", { command: "run", args: "-4" }],
])("reads %j as %j", (text, command) => {
  expect(readUtterance(text)).toEqual({ text, ...command });
});

it.each([
  "should the loop continue here?",
  "[]",
  "run my code",
  "running total",
  "Run time (worst case) is O(n)",
  "give up?",
  "done?",
  "a stack, I think",
])("leaves %j to the Coach", (text) => {
  expect(readUtterance(text).command).toBeUndefined();
});
