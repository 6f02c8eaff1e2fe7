// What orders and `exclusive` lists do beyond a job's rows, as the command line and the page both tell it.

export const PURCHASE_OUTCOMES = ['new', 'countedBefore', 'changed', 'takenBack'] as const;

/** `mappings` are as the job's row has them, and may be anything. */
export function exclusiveItems(mappings: unknown): string {
  return (Array.isArray(mappings) ? mappings : [])
    .flatMap((own) => (own?.exclusive ? own.value : []))
    .join(', ');
}
