export function solve(home, away, end) {
  const times = [...home, ...away, end].sort((a, b) => a - b);
  const points = (team, time) => team.filter((scored) => scored <= time).length;
  let total = 0;
  for (let i = 0; i + 1 < times.length; i++) {
    if (points(home, times[i]) > points(away, times[i])) total += times[i + 1] - times[i];
  }
  return total;
}

export function fast(home, away, end) {
  // The home team leads with exactly i + 1 points until either team's next point that matters.
  return home.reduce((total, time, i) => total + Math.max(0, Math.min(home[i + 1] ?? end, away[i] ?? end) - time), 0);
}

export function sample(int) {
  const end = int(1, 12);
  const team = () => Array.from({ length: end }, (_, time) => time).filter(() => int(0, 2) === 0);
  return [team(), team(), end];
}

export function build({ size, int, ints }) {
  const lengths = [size(0, 1e5), size(0, 1e5)];
  const end = int(Math.max(1, ...lengths), 1e9);
  const team = (n) =>
    ints(n, 0, end - Math.max(1, n))
      .sort((a, b) => a - b)
      .map((time, i) => time + i);
  return [...lengths.map(team), end];
}

export function largest() {
  const team = (delay) => Array.from({ length: 1e5 }, (_, i) => i * 1e4 + delay);
  return [team(1), team(5000), 1e9];
}
