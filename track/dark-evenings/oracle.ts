type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };
type Args = [power: number[], cables: number[][]];

export function solve(...[power, cables]: Args): number[] {
  let networks = power.map((_, village) => village);
  const dark = power.map(() => 0);
  for (const [one, other] of cables) {
    networks = networks.map((network, _, old) => (network === old[one] ? old[other] : network));
    const totals = power.map(() => 0);
    for (const [village, network] of networks.entries()) totals[network] += power[village];
    for (const [village, network] of networks.entries()) if (totals[network] < 0) dark[village]++;
  }
  return dark;
}

export function fast(...[power, cables]: Args): number[] {
  // Every network that ever exists, with the day that it formed and the one that it became part of.
  const networks = power.map((total) => ({ total, formed: 0, into: -1 }));
  const latest = power.map((_, village) => village);
  function current(village: number): number {
    let at = village;
    while (latest[at] !== at) {
      latest[at] = latest[latest[at]];
      at = latest[at];
    }
    return at;
  }
  for (const [day, cable] of cables.entries()) {
    const [one, other] = cable.map(current);
    if (one === other) continue;
    for (const part of [one, other]) networks[part].into = latest[part] = networks.length;
    latest.push(networks.length);
    networks.push({ total: networks[one].total + networks[other].total, formed: day, into: -1 });
  }
  const dark = networks.map(() => 0);
  for (let at = networks.length - 1; at >= 0; at--) {
    const { total, formed, into } = networks[at];
    const [ended, later] = into < 0 ? [cables.length, 0] : [networks[into].formed, dark[into]];
    dark[at] = later + (total < 0 ? ended - formed : 0);
  }
  return dark.slice(0, power.length);
}

export function sample(int: Int): Args {
  const length = int(2, 8);
  const starts = Array.from({ length: int(1, 8) }, () => int(0, length - 1));
  return [Array.from({ length }, () => int(-4, 4)), starts.map((one) => [one, (one + int(1, length - 1)) % length])];
}

export function build({ size, ints }: Chooser): Args {
  const [length, days] = [size(2, 100_000), size(1, 100_000)];
  const gaps = ints(days, 1, length - 1);
  return [
    ints(length, -10_000, 10_000),
    ints(days, 0, length - 1).map((one, day) => [one, (one + gaps[day]) % length]),
  ];
}

export function largest(): Args {
  // One network takes in a village a day, and is dark on every second evening.
  const power = Array.from({ length: 100_000 }, (_, village) => (village % 2 === 0 ? -2 : 2));
  return [power, Array.from({ length: 99_999 }, (_, day) => (day % 2 === 0 ? [0, day + 1] : [day + 1, 0]))];
}
