type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };
type Args = [ada: number[], ben: number[], lead: number, fee: number];

export function solve(...[ada, ben, lead, fee]: Args): number {
  function from(night: number, ahead: number, last?: "ada" | "ben"): number {
    if (Math.abs(ahead) > lead) return Infinity;
    if (night === ada.length) return 0;
    return Math.min(
      ada[night] + (last === "ben" ? fee : 0) + from(night + 1, ahead + 1, "ada"),
      ben[night] + (last === "ada" ? fee : 0) + from(night + 1, ahead - 1, "ben"),
    );
  }
  return from(0, 0);
}

export function fast(...[ada, ben, lead, fee]: Args): number {
  // The cost of the nights that are left, by Ada's lead, after a night of hers and after one of Ben's.
  let rest = Array.from({ length: 2 * lead + 1 }, () => [0, 0]);
  for (let night = ada.length - 1; night >= 0; night--) {
    rest = rest.map((_, at, later) => {
      const byAda = ada[night] + (later[at + 1]?.[0] ?? Infinity);
      const byBen = ben[night] + (at > 0 ? later[at - 1][1] : Infinity);
      return [Math.min(byAda, byBen + fee), Math.min(byAda + fee, byBen)];
    });
  }
  return Math.min(...rest[lead]);
}

export function sample(int: Int): Args {
  const length = int(1, 8);
  return [Array.from({ length }, () => int(0, 9)), Array.from({ length }, () => int(0, 9)), int(1, 3), int(0, 5)];
}

export function build({ size, int, ints }: Chooser): Args {
  const length = size(1, 2000);
  return [ints(length, 0, 1000), ints(length, 0, 1000), size(1, 20), int(0, 1000)];
}

export function largest(): Args {
  const costs = (step: number): number[] => Array.from({ length: 2000 }, (_, night) => (night * step) % 1001);
  return [costs(37), costs(91), 20, 150];
}
