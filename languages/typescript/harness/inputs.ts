// Runs an oracle's `sample` or `build`, by a plan or from earlier draws.
import type { Done, Draws, Recipe } from "../../harness-protocol.ts";
import { type Chooser, plannedChooser } from "./choices.ts";

const MOST_KEPT_DRAWS = 5000;
const MOST_DRAWS = 30_000_000;

function replaying(draws: Draws): Chooser {
  const [scalars, lists] = [draws.filter((draw) => !Array.isArray(draw)), draws.filter((draw) => Array.isArray(draw))];
  const within = (draw: unknown, min: number, max: number): number => Math.min(max, Math.max(min, Number(draw ?? 0)));
  // Past the draws' end the values still vary, for code that draws until a value is new.
  let beyond = 0;
  const int = (min: number, max: number): number =>
    scalars.length > 0 || beyond++ < MOST_KEPT_DRAWS
      ? within(scalars.shift(), min, max)
      : min + (beyond % (max - min + 1));
  return {
    size: int,
    int,
    ints(count, min, max) {
      const list = lists.shift() ?? [];
      return Array.from({ length: count }, (_, index) => within(list[index], min, max));
    },
  };
}

export function makeInput(
  make: (chooser: Chooser | Chooser["int"]) => unknown,
  recipe: Exclude<Recipe, { from: "largest" }>,
): Pick<Done, "draws" | "size" | "lengths"> & { args: unknown } {
  const chooser = "plan" in recipe ? plannedChooser(recipe.plan) : replaying(recipe.draws);
  const draws: Draws = [];
  let [count, size, lengths] = [0, 0, 0];

  function draw<Drawn extends Draws[number]>(
    name: string,
    [min, max, length = 1]: [number, number, number?],
    choose: (min: number, max: number) => Drawn,
  ): Drawn {
    if (!(Math.ceil(min) <= max)) throw new RangeError(`${name}(${min}, ${max}) has no integer to give`);
    count += length;
    if (!(count <= MOST_DRAWS)) throw new RangeError(`one input asked for more than ${MOST_DRAWS} values`);
    const drawn = choose(Math.ceil(min), Math.floor(max));
    // A copy, since the oracle may sort or change its array.
    if (count <= MOST_KEPT_DRAWS) draws.push(Array.isArray(drawn) ? [...drawn] : drawn);
    return drawn;
  }

  const recording: Chooser = {
    size(min, max) {
      const length = draw("size", [min, max], chooser.size);
      size = Math.max(size, length);
      lengths++;
      return length;
    },
    int: (min, max) => draw("int", [min, max], chooser.int),
    ints: (length, min, max) => draw("ints", [min, max, length], (low, high) => chooser.ints(length, low, high)),
  };
  const args = make(recipe.from === "sample" ? recording.int : recording);
  if (args !== null && !Array.isArray(args)) throw new TypeError("the result is not an array of arguments");
  return { args, size, lengths, draws: count <= MOST_KEPT_DRAWS ? draws : undefined };
}
