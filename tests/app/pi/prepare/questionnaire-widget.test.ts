import { visibleWidth } from "@earendil-works/pi-tui";
import { expect, test } from "vitest";
import { QuestionnaireWidget } from "../../../../app/pi/prepare/questionnaire-widget.ts";
import { readQuestions } from "../../../../orchestrator/modes/prepare/questions.ts";

const [ENTER, ESCAPE, DOWN, LEFT] = ["\r", "\x1b", "\x1b[B", "\x1b[D"];
const options = [
  { value: "a", label: "名前 ".repeat(20) },
  { value: "b", label: "B\x1b[2J" },
];

function press(count: number, keys: string[]) {
  const questions = readQuestions({
    questions: ["x", "y"].slice(0, count).map((id) => ({ id, prompt: "Which?", options })),
  });
  let values: string[] | undefined;
  const widget = new QuestionnaireWidget(
    questions,
    { fg: (_, text) => text, bold: (text) => text } as never,
    (answers) => {
      values = answers.map(({ value }) => value);
    },
  );
  for (const key of keys) {
    const lines = widget.render(20);
    expect(Math.max(...lines.map(visibleWidth))).toBe(20);
    expect(lines.join("")).not.toContain("[2J");
    widget.handleInput(key);
  }
  return values;
}

test("one question ends at its answer, and Esc cancels", () => {
  expect(press(1, [DOWN, ENTER])).toEqual(["b"]);
  expect(press(2, [ENTER, ESCAPE])).toEqual([]);
});

test("Submit leads to the open question, and Esc while typing only goes back", () => {
  const typed = [LEFT, ENTER, DOWN, DOWN, ENTER, ESCAPE, ENTER, ENTER, "h", "i", ENTER, ENTER];
  expect(press(2, typed)).toBeUndefined();
  expect(press(2, [...typed, ENTER])).toEqual(["hi", "a"]);
});
