import type { ChunkRef } from '../chunks/chunks.js';
import type { Transaction } from '../database.js';

/** Also with no friend, which tells a run that matched nobody from one that has left no record. */
export async function saveMatched(tx: Transaction, { runId, chunk }: ChunkRef, ids: string[]): Promise<void> {
  await tx.run('insert into friendmap.matched (run_id, chunk, count, friends) values ($1, $2, $3, $4)', [
    runId,
    chunk,
    ids.length,
    `{${ids.join()}}`,
  ]);
}
