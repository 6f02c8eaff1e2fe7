// Tells a file that was added before from a new one, whatever its bytes.

/** Numbers of friends to whom a job adds, on one target. */
export interface Overlap {
  ours: number;
  theirs: number;
  /** Both jobs add the same amount to them. */
  shared: number;
  /** The shared friends do not all get one amount, as they may by chance, or from a stamp card. */
  amountsVary: boolean;
}

const FEWEST_VARIED = 3;

export function resembles({ ours, theirs, shared, amountsVary }: Overlap): boolean {
  if (shared > 0 && 2 * shared >= Math.max(ours, theirs)) return true;
  return amountsVary && shared >= FEWEST_VARIED && 2 * shared > Math.min(ours, theirs);
}
