/** Fetches one row more than the limit, which tells whether there is a next page. */
export async function fetchPage<Query extends { limit: number }, Row extends { id: number | string }, Item>(
  query: Query,
  fetch: (query: Query) => Promise<Row[]>,
  view: (row: Row) => Item | Promise<Item>,
): Promise<{ items: Item[]; next: Row['id'] | null }> {
  const fetched = await fetch({ ...query, limit: query.limit + 1 });
  const rows = fetched.slice(0, query.limit);
  const next = fetched.length > rows.length ? (rows.at(-1)?.id ?? null) : null;
  return { items: await Promise.all(rows.map(view)), next };
}
