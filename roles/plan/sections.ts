// What a plan holds besides its steps: a title, background, and text that may ask for more work.
import {
  depthOf,
  fieldsOf,
  isHeading,
  isListItem,
  linesOf,
  linesOutside,
  namedSteps,
  type PlanLine,
} from "./plan-text.ts";

/** The sections that explain a plan. A section of any other name may hold work. */
const BACKGROUND =
  /^(overview|context|background|summary|introduction|motivation|problem|goals?|objectives?|approach|decisions|types|architecture|design|assumptions|risks|notes?|references|non-goals|out of scope)$/i;
const STEPS = /^((implementation )?(steps|plan)|implementation|tasks)$/i;
const PLAN_PREFIX = /^(implementation )?plan(\s*:|\s+\p{Pd})\s*/iu;

function nameOf({ text }: PlanLine): string {
  return text.replace(/^[\s#*_]+(\d+[.)] )?|[\s#*_:]+$/g, "");
}

/** The heading that opens the plan, if it says that it is the plan's, or if it stands above the other sections. */
function titleLine(lines: PlanLine[], outside: PlanLine[]): PlanLine | undefined {
  const [first, ...others] = outside.filter(isHeading);
  if (!first) return undefined;
  const before = lines.slice(0, lines.indexOf(first));
  if (before.some((line, index) => line !== outside[index] || isListItem(line.text))) return undefined;
  if (PLAN_PREFIX.test(nameOf(first))) return first;
  const depth = depthOf(first);
  const isUnder = (other: PlanLine): boolean =>
    depthOf(other) > depth || (depth === 1 && [BACKGROUND, STEPS].some((names) => names.test(nameOf(other))));
  return depth <= 2 && others.every(isUnder) && !BACKGROUND.test(nameOf(first)) ? first : undefined;
}

/** The plan's own title, or else its first step's, or else its text. */
export function titleIn(text: string): string {
  const lines = linesOf(text);
  const steps = namedSteps(lines) ?? [];
  const line = titleLine(lines, linesOutside(steps, lines));
  const title = line && !STEPS.test(nameOf(line)) && nameOf(line).replace(PLAN_PREFIX, "");
  const body = lines.filter((each) => depthOf(each) > 6).map((each) => each.text);
  return title || steps[0]?.title || body.join("\n").trim() || text;
}

/** The lines that may ask for work and are no criterion: lists and sections outside the steps, and what follows criteria. */
export function looseLines(text: string): string[] {
  const lines = linesOf(text);
  const steps = namedSteps(lines) ?? [];
  const outside = linesOutside(steps, lines);
  const title = titleLine(lines, outside);
  const sections: { heading?: PlanLine; body: PlanLine[] }[] = [{ body: [] }];
  for (const line of outside) {
    if (isHeading(line)) sections.push({ heading: line, body: [] });
    else sections.at(-1)?.body.push(line);
  }
  let background: PlanLine | undefined;
  const loose = sections.flatMap(({ heading, body }) => {
    if (heading && depthOf(heading) <= depthOf(background)) {
      background = BACKGROUND.test(nameOf(heading)) ? heading : undefined;
    }
    const { fields, unlabelled, strays } = fieldsOf(body);
    if (background) return strays;
    const isKnown =
      !heading || heading === title || STEPS.test(nameOf(heading)) || fields.acceptanceCriteria.length > 0;
    return [...(isKnown ? [] : [heading.text]), ...unlabelled.filter(isListItem), ...strays];
  });
  return [...new Set([...loose, ...steps.flatMap(({ strays }) => strays)])];
}
