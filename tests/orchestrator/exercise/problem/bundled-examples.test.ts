import { expect, it } from "vitest";
import { touchesBound, violations } from "../../../../orchestrator/exercise/problem/constraints.ts";
import { loadProblem } from "../../../../orchestrator/exercise/problem/load.ts";
import { PACKAGE_ROOT } from "../../../support/folders.ts";

const count = (items, wanted) => items.filter((item) => item === wanted).length;

function leastFare([fare, ...later], k, stamps = 0) {
  if (fare === undefined) return 0;
  const paying = fare + leastFare(later, k, stamps + 1);
  return stamps < k ? paying : Math.min(paying, leastFare(later, k, stamps - k));
}

const REFERENCES = {
  "count-warm-days": (temperatures) => temperatures.filter((degrees) => degrees >= 20).length,
  "badge-initials": (words) => words.map((word) => word[0].toUpperCase()).join(""),
  "rain-barrel": (changes, capacity) =>
    changes.reduce((litres, change) => Math.min(capacity, Math.max(0, litres + change)), 0),
  "unreturned-tools": (lent, returned) =>
    [...new Set(lent)].filter((tool) => count(lent, tool) > count(returned, tool)),
  "shaded-plots": (grid) =>
    grid.flatMap((row, i) =>
      row.filter(
        (height, j) =>
          row.slice(0, j).some((left) => left > height) && grid.slice(0, i).some((above) => above[j] > height),
      ),
    ).length,
  "ferry-tickets": leastFare,
};

it.each(Object.keys(REFERENCES))("%s agrees with a reference solution and its own constraints", async (slug) => {
  const problem = await loadProblem(`examples/${slug}.md`, { cwd: PACKAGE_ROOT });
  expect(problem).toMatchObject({ slug, number: 9101 + Object.keys(REFERENCES).indexOf(slug) });
  expect(problem.examples).toHaveLength(3);
  for (const example of problem.examples) {
    expect(REFERENCES[slug](...example.args)).toEqual(example.expected);
    expect(touchesBound(problem, example.args)).toBeDefined();
    // Bounds that an example breaks are dropped, so each is judged by the bounds that the others leave.
    const others = problem.examples.filter((other) => other !== example);
    expect(violations({ ...problem, examples: others }, example.args)).toEqual([]);
  }
});
