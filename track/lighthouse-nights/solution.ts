export function lighthouseNights(ada: number[], ben: number[], lead: number, fee: number): number {
  // The future depends on two things only: who kept the last night, and how far Ada is ahead.
  // That runs from -lead to lead, so it is stored at index ahead + lead.
  const width = 2 * lead + 1;
  let adaLast = new Array<number>(width).fill(Infinity);
  let benLast = new Array<number>(width).fill(Infinity);
  // Either keeper counts as already there, which makes the first night free of a fee.
  adaLast[lead] = 0;
  benLast[lead] = 0;

  for (let night = 0; night < ada.length; night++) {
    const nextAda = new Array<number>(width).fill(Infinity);
    const nextBen = new Array<number>(width).fill(Infinity);
    for (let at = 0; at < width; at++) {
      // A night that would step outside the array is an unfair one.
      if (at + 1 < width) nextAda[at + 1] = ada[night] + Math.min(adaLast[at], benLast[at] + fee);
      if (at > 0) nextBen[at - 1] = ben[night] + Math.min(benLast[at], adaLast[at] + fee);
    }
    adaLast = nextAda;
    benLast = nextBen;
  }

  // O(n * lead) time and O(lead) space.
  return Math.min(...adaLast, ...benLast);
}
