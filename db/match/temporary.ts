import type { Transaction } from '../database.js';

/** A table for the rest of the transaction, with statistics of `columns`, or of all, for the joins to come. */
export async function createTable(
  tx: Transaction,
  name: string,
  query: string,
  columns?: string,
): Promise<void> {
  await tx.run(
    `create temporary table ${name} on commit drop as ${query}; analyze pg_temp.${name} ${columns ? `(${columns})` : ''}`,
  );
}
