import { posix } from "node:path";
import { z } from "zod";
import { render } from "../../templates/render.ts";
import type { ObservedTest, StandIn, TestTarget } from "../language.ts";
import type { Shape } from "../shape.ts";
import { importing } from "./syntax.ts";

const metaSchema = z.object({ inputs: z.array(z.array(z.unknown())) });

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
  return tests.map(({ meta, ...result }) => ({ ...result, inputs: metaSchema.safeParse(meta).data?.inputs ?? [] }));
}
