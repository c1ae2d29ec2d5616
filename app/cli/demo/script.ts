import { type AssistantMessage, fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import type { Layout } from "../../../api/problems.ts";

const CASES: [name: string, temperatures: number[], warm: number][] = [
  ["counts one warm day", [25], 1],
  ["counts no cold days", [12, 19], 0],
  ["counts a mixed week", [20, 5, 31, 22], 3],
  ["counts nothing in an empty log", [], 0],
];

const ORACLE = `interface Choices {
  size(min: number, max: number): number;
  ints(count: number, min: number, max: number): number[];
}

export function solve(temperatures: number[]): number {
  let warm = 0;
  for (const temperature of temperatures) if (temperature >= 20) warm++;
  return warm;
}

export function fast(temperatures: number[]): number {
  return temperatures.reduce((warm, temperature) => warm + Number(temperature > 19), 0);
}

export function build({ size, ints }: Choices): [number[]] {
  return [ints(size(0, 1000), -50, 50)];
}

export function sample(int: (min: number, max: number) => number): [number[]] {
  return [Array.from({ length: int(0, 6) }, () => int(17, 23))];
}

export function largest(): [number[]] {
  return [Array.from({ length: 1000 }, (_, day) => (day % 101) - 50)];
}
`;

const POST_MORTEM = `# Post-Mortem: Count Warm Days

## Problem

Count the days of a log that reach 20 degrees. This review is scripted, like every reply of the demo.

## Solution Exploration

- **Final approach**: keep the days from 20 degrees up, and count them
- **Time complexity**: \`O(n)\`, as each day is read once
- **Space complexity**: \`O(n)\` for the filtered copy; a counter would need \`O(1)\`

## Pattern Recognition

A linear scan: no day's verdict depends on another's.

## Edge Cases & Verification

The empty log and a day of exactly 20 degrees have tests. Frost has none.

## Mistakes & Bugs

The threshold was wrong twice: first above 15, then above 20.

## Retrospective

Test a threshold at its exact value.

## Rubric Self-Rating

Problem solving 4, coding 3, verification 4, communication 2: one attempt was handed off with a failing test.
`;

function suite(): string {
  const tests = CASES.map(
    ([name, temperatures, warm]) =>
      `  it('${name}', () => {\n    expect(countWarmDays([${temperatures.join(", ")}])).toBe(${warm});\n  });\n`,
  );
  const imports = "import { describe, it, expect } from 'vitest';\nimport { countWarmDays } from './count-warm-days';";
  return `${imports}\n\ndescribe('Count Warm Days', () => {\n${tests.join("\n")}});\n`;
}

function implementation(result: string): string {
  return `export function countWarmDays(temperatures: number[]): number {\n  return ${result};\n}\n`;
}

function reply(files: Record<string, string>, handoff?: { next: "continue"; approach?: string }): AssistantMessage {
  const writes = Object.entries(files).map(([path, content]) => fauxToolCall("write", { path, content }));
  const calls = handoff ? [...writes, fauxToolCall("handoff", handoff)] : writes;
  return fauxAssistantMessage(calls, { stopReason: "toolUse" });
}

/** The scripted model's replies for examples/count-warm-days.md, in order. Two of them break the rules on purpose. */
export function demoReplies(layout: Layout): AssistantMessage[] {
  const [test, code] = [`${layout.dir}/count-warm-days.test.ts`, `${layout.dir}/count-warm-days.ts`];
  const navigator = (approach: string, result: string): AssistantMessage =>
    reply({ [code]: implementation(result) }, { next: "continue", approach });
  return [
    reply({ [layout.oracle]: ORACLE }),
    // The Driver tries to write the implementation, and is blocked.
    reply({ [test]: suite(), [code]: implementation("1") }, { next: "continue" }),
    reply({}, { next: "continue" }),
    navigator("every day counts", "temperatures.length"),
    // The Navigator hands off code that fails, and is rejected.
    navigator("a filter", "temperatures.filter((degrees) => degrees > 15).length"),
    navigator("a filter above 20", "temperatures.filter((degrees) => degrees > 20).length"),
    navigator("a filter from 20 up", "temperatures.filter((degrees) => degrees >= 20).length"),
    reply({ [layout.postMortem]: POST_MORTEM }),
  ];
}
