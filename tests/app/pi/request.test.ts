import { describe, expect, it } from "vitest";
import { readRequest } from "../../../app/pi/pair/request.ts";

const read = (text) => readRequest(text, (name) => ["next steps.md", "check sums.md"].includes(name));

describe("what follows /tdd-pair", () => {
  it.each([
    ["", { subject: "" }],
    ["Progress --html", { command: "progress", subject: "", html: true }],
    ["coach two-sum --interview", { command: "coach", mode: "coach", subject: "two-sum", interview: true }],
    ['--mode=practice @"my --pr file.md"', { mode: "practice", subject: "@my --pr file.md" }],
    ["review gap --mode coach --dir .", { command: "review", subject: "gap", mode: "coach", dir: "." }],
    ['report Widest Gap --out "a b.html"', { command: "report", subject: "Widest Gap", out: "a b.html" }],
    ['resume --say "use --html" --pr', { command: "resume", subject: "", say: "use --html", pr: true }],
    ["next-permutation", { subject: "next-permutation" }],
    ["constructor", { subject: "constructor" }],
    ["next steps.md", { subject: "next steps.md" }],
    ["check sums.md --pr", { subject: "check sums.md", pr: true }],
    ["--help", { command: "help", subject: "" }],
  ])("reads %j", (text, request) => {
    expect(read(text)).toEqual(request);
  });

  it.each([
    ["doctor", /tdd-pair doctor in a shell/],
    ["fix gap --input [1] --expected 0", /tdd-pair fix in a shell/],
    ["init", /\/tdd:init/],
    ["gap --mode=tutor", /"tutor" is not a mode/],
    ["gap --mode", /needs a value/],
    ["gap --intervew", /no flag --intervew/],
    ["gap --dir elsewhere", /only for review/],
  ])("refuses %j", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
