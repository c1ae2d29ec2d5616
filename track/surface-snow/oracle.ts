export function solve(changes) {
  const left = changes.map((change) => Math.max(0, change));
  return changes.map((change, today) => {
    let [melt, surface] = [Math.max(0, -change), -1];
    for (let day = today; day >= 0 && surface < 0; day--) {
      const gone = Math.min(melt, left[day]);
      left[day] -= gone;
      melt -= gone;
      if (left[day] > 0) surface = day;
    }
    return surface;
  });
}

export function fast(changes) {
  const [answer, base] = [[], []];
  let depth = 0;
  changes.forEach((change, today) => {
    base.push(depth);
    depth = Math.max(0, depth + change);
    let day = change > 0 ? today : (answer[today - 1] ?? -1);
    while (day >= 0 && base[day] >= depth) day = answer[day - 1] ?? -1;
    answer.push(day);
  });
  return answer;
}

export function sample(int) {
  return [Array.from({ length: int(1, 9) }, () => int(-4, 4))];
}

export function build({ size, int, ints }) {
  const most = int(0, 1) ? 1e9 : 5;
  return [ints(size(1, 2e5), -most, most)];
}

export function largest() {
  return [Array.from({ length: 2e5 }, (_, day) => (day === 0 ? 1e9 : day % 2 === 1 ? 1e8 : -1e8 - 1))];
}
