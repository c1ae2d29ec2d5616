export function solve(people, desks) {
  return people.filter((person, i) => {
    const before = people.slice(0, i).lastIndexOf(person);
    return before >= 0 && desks[before] === desks[i] && !desks.slice(before + 1, i).includes(desks[i]);
  }).length;
}

export function fast(people, desks) {
  const previous = (ids) => {
    const latest = new Map();
    return ids.map((id, i) => {
      const before = latest.get(id) ?? -1;
      latest.set(id, i);
      return before;
    });
  };
  const ofDesk = previous(desks);
  return previous(people).filter((before, i) => before >= 0 && before === ofDesk[i]).length;
}

export function sample(int) {
  const length = int(1, 9);
  return [Array.from({ length }, () => int(1, 3)), Array.from({ length }, () => int(1, 3))];
}

export function build({ size, int, ints }) {
  const n = size(1, 1e5);
  const people = ints(n, 1, int(0, 1) ? 1e9 : n);
  const strays = ints(n, 0, 3);
  const others = ints(n, 1, 1e9);
  return [people, people.map((person, i) => (strays[i] === 0 ? others[i] : Math.ceil(person / 2)))];
}

export function largest() {
  const people = Array.from({ length: 1e5 }, (_, i) => 1e9 - (i % 99_000) * 9973);
  return [people, people.map((person) => person - 1)];
}
