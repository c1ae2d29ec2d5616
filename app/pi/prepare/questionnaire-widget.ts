import type { Theme } from "@earendil-works/pi-coding-agent";
import { type Component, Input, matchesKey, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { type Answer, chosenAnswer, OTHER, type Question, typedAnswer } from "../../../api/prepare.ts";

/** One tab for each question and, where there are several, a last one to submit. Cancelling gives no answers. */
export class QuestionnaireWidget implements Component {
  focused = false;
  private readonly questions: Question[];
  private readonly theme: Theme;
  private readonly done: (answers: Answer[]) => void;
  private readonly answers: (Answer | undefined)[];
  private tab = 0;
  private row = 0;
  private typing: Input | undefined;

  constructor(questions: Question[], theme: Theme, done: (answers: Answer[]) => void) {
    this.questions = questions;
    this.theme = theme;
    this.done = done;
    this.answers = questions.map(() => undefined);
  }

  handleInput(keys: string): void {
    if (this.typing) this.typing.handleInput(keys);
    else if (matchesKey(keys, "escape") || matchesKey(keys, "ctrl+c")) this.done([]);
    else if (matchesKey(keys, "enter")) this.confirm();
    else if (matchesKey(keys, "up")) this.moveRow(-1);
    else if (matchesKey(keys, "down")) this.moveRow(1);
    else if (matchesKey(keys, "tab") || matchesKey(keys, "right")) this.openTab(this.tab + 1);
    else if (matchesKey(keys, "shift+tab") || matchesKey(keys, "left")) this.openTab(this.tab - 1);
  }

  render(width: number): string[] {
    const question = this.questions[this.tab];
    const wrap = (lines: string[]): string[] => lines.flatMap((line) => wrapTextWithAnsi(line, Math.max(width - 2, 1)));
    if (this.typing) this.typing.focused = this.focused;
    const body = [
      ...wrap([...this.tabLines(), ...(question ? this.questionLines(question) : this.summaryLines())]),
      ...(this.typing?.render(Math.max(width - 2, 1)) ?? []),
      ...wrap(["", this.theme.fg("dim", this.keyHelp())]),
    ];
    const rule = this.theme.fg("accent", "─".repeat(width));
    return [rule, ...body.map((line) => truncateToWidth(` ${line}`, width)), rule];
  }

  invalidate(): void {
    this.typing?.invalidate();
  }

  private moveRow(by: number): void {
    const question = this.questions[this.tab];
    const rows = question ? question.options.length + Number(question.allowOther) : 1;
    this.row = (this.row + by + rows) % rows;
  }

  private openTab(tab: number): void {
    if (this.questions.length === 1) return;
    const tabs = this.questions.length + 1;
    this.tab = (tab + tabs) % tabs;
    const answer = this.answers[this.tab];
    this.row = answer?.wasCustom ? (this.questions[this.tab]?.options.length ?? 0) : (answer?.index ?? 1) - 1;
  }

  private confirm(): void {
    const question = this.questions[this.tab];
    const chosen = question && chosenAnswer(question, this.row);
    if (chosen) this.answer(chosen);
    else if (question) this.startTyping(question);
    else if (this.answers.includes(undefined)) this.openTab(this.answers.indexOf(undefined));
    else this.done(this.answers.filter((answer) => answer !== undefined));
  }

  private startTyping(question: Question): void {
    const earlier = this.answers[this.tab];
    this.typing = new Input();
    this.typing.setValue(earlier?.wasCustom ? earlier.value : "");
    this.typing.onEscape = () => {
      this.typing = undefined;
    };
    this.typing.onSubmit = (text) => {
      const answer = typedAnswer(question, text);
      if (answer) this.answer(answer);
    };
  }

  private answer(answer: Answer): void {
    this.typing = undefined;
    this.answers[this.tab] = answer;
    if (this.questions.length === 1) this.done([answer]);
    else this.openTab(this.tab + 1);
  }

  private tabLines(): string[] {
    if (this.questions.length === 1) return [];
    const names = [...this.questions.map(({ label }, tab) => `${this.answers[tab] ? "✓" : "·"} ${label}`), "Submit"];
    const tabs = names.map((name, tab) => (tab === this.tab ? this.theme.fg("accent", `[${name}]`) : ` ${name} `));
    return [tabs.join(" "), ""];
  }

  private questionLines({ prompt, options, allowOther }: Question): string[] {
    const answer = this.answers[this.tab];
    const other = { label: OTHER, description: answer?.wasCustom ? answer.value : undefined };
    const chosenRow = answer && (answer.index ?? options.length + 1) - 1;
    const rows = [...options, ...(allowOther ? [other] : [])].flatMap(({ label, description }, row) => {
      const text = `(${row === chosenRow ? "•" : " "}) ${label}`;
      const line = row === this.row ? this.theme.fg("accent", `→ ${text}`) : `  ${text}`;
      return description ? [line, this.theme.fg("muted", `      ${description}`)] : [line];
    });
    return [this.theme.bold(prompt), "", ...rows];
  }

  private summaryLines(): string[] {
    const unanswered = this.theme.fg("warning", "not answered");
    return this.questions.map(({ label }, tab) => `${label}: ${this.answers[tab]?.label ?? unanswered}`);
  }

  private keyHelp(): string {
    if (this.typing) return "Enter answer · Esc back";
    const submit = this.answers.includes(undefined) ? "Enter answer what is left" : "Enter submit";
    const own = this.questions[this.tab] ? "↑↓ move · Enter choose" : submit;
    return `${own}${this.questions.length > 1 ? " · Tab or ←→ switch" : ""} · Esc cancel`;
  }
}
