// Matches `pg_temp.file_row` to the keys' owners, and cuts it into chunks.

import { combinesRows, isExclusive, keysOf, type Plan } from '../../rules/plan/plan.js';
import { cutIntoChunks } from '../chunks/chunks.js';
import type { Transaction } from '../database.js';
import type { FileRows } from './file-rows.js';
import { addPhoneLists, ONLY_OWNER } from './key-owners.js';
import { matchBySeveralKeys } from './several-keys.js';
import { stagedEntry } from './staged-rows.js';
import type { FriendSet } from './stored-keys.js';

const MATCH = `case when low = high then low::text when low < high then format('several 1 %s,%s', low, high) else 'none' end`;
/** The usual job needs no table between the file and its chunks. */
const MATCH_BY_ONE_KEY = `select ${stagedEntry(ONLY_OWNER, MATCH)}
                          from pg_temp.file_row left join pg_temp.key_owner_0 on key = key_0`;

export async function matchIntoChunks(
  tx: Transaction,
  run: FriendSet & { id: number; firstChunk?: number },
  plan: Plan,
  { hasSeveralInCell }: FileRows,
  chunkSize: number,
): Promise<void> {
  for (const [slot, key] of keysOf(plan).entries()) {
    if (hasSeveralInCell && key.kind === 'phone') await addPhoneLists(tx, key, slot);
  }
  const isOneJoin = !plan.also && !hasSeveralInCell && !combinesRows(plan) && !isExclusive(plan);
  const text = isOneJoin ? MATCH_BY_ONE_KEY : await matchBySeveralKeys(tx, run, plan);
  await cutIntoChunks(tx, run.id, chunkSize, { text, values: [] }, run.firstChunk);
}
