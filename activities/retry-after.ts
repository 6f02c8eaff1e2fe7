const [SHORTEST_MS, LONGEST_MS] = [1000, 3_600_000];

/** How long a Retry-After header asks to wait, within bounds. Undefined if it is neither seconds nor an HTTP date. */
export function retryAfterMs(header: string | null, now = Date.now()): number | undefined {
  const text = header?.trim() ?? '';
  // Date.parse would take almost any number for a date, and the oldest form of one leaves its GMT out.
  const date = /^[A-Z][a-z]{2}.* \d\d:\d\d:\d\d /.test(text)
    ? Date.parse(text.replace(/( GMT)?$/, ' GMT'))
    : Number.NaN;
  const asked = /^\d+$/.test(text) ? Number(text) * 1000 : date - now;
  return Number.isNaN(asked) ? undefined : Math.min(Math.max(asked, SHORTEST_MS), LONGEST_MS);
}
