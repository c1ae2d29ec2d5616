import { posix } from "node:path";
import { render } from "../../templates/render.ts";
import { withInputs } from "../common/observe.ts";
import type { ObservedTest, StandIn, TestTarget } from "../language.ts";
import type { Shape } from "../shape.ts";
import { importing } from "./syntax.ts";

export async function observe(target: TestTarget, shape: Shape, standIn?: StandIn): Promise<ObservedTest[]> {
  const { implementation, test } = target;
  const { dir, name } = posix.parse(implementation.path);
  const observed = render("observed-solution", {
    observer: JSON.stringify(new URL("./harness/observer.ts", import.meta.url).href),
    solution: JSON.stringify(`./${name}.ts`),
    name: shape.name,
    shape: JSON.stringify(shape),
    standIn: standIn ?? false,
  });
  const { tests } = await target.run({
    [implementation.path]: implementation.source,
    [test.path]: importing(test.source, name, "observed.solution.ts"),
    [posix.join(dir, "observed.solution.ts")]: observed,
    ...(standIn && {
      [posix.join(dir, "stand-in.solution.ts")]: `${standIn.source}\nexport const $answer = ${standIn.name};`,
    }),
  });
  return tests.map(withInputs);
}
