// O(n) time and O(n) space.
export function familiarVisits(people: number[], desks: number[]): number {
  // Only the latest visit of each person, and to each desk, can matter later.
  const lastDeskOf = new Map<number, number>();
  const lastPersonAt = new Map<number, number>();
  let familiar = 0;
  for (let i = 0; i < people.length; i++) {
    const person = people[i];
    const desk = desks[i];
    // Ask before recording this visit, or it would match itself.
    if (lastDeskOf.get(person) === desk && lastPersonAt.get(desk) === person) familiar++;
    lastDeskOf.set(person, desk);
    lastPersonAt.set(desk, person);
  }
  return familiar;
}
