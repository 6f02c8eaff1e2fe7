// Matches `pg_temp.file_row` to an account's friends, and cuts it into chunks.
import { combinesRows, keysOf, type Plan } from '../../rules/plan.js';
import type { Transaction } from '../database.js';
import { cutIntoChunks } from '../runs/chunks.js';
import { FEW_ROWS, type FileRows } from './file-rows.js';
import { matchBySeveralKeys } from './several-keys.js';
import { stagedEntry } from './staged-rows.js';
import { joinableKeys, readOddKeys } from './stored-keys.js';

export async function matchIntoChunks(
  tx: Transaction,
  { id, accountId }: { id: number; accountId: number },
  plan: Plan,
  { chunkSize, ...file }: FileRows & { chunkSize: number },
): Promise<void> {
  for (const [slot, key] of keysOf(plan).entries())
    await readOddKeys(tx, accountId, key, plan.locale, `odd_key_${slot}`);
  // An account that has grown since the last ANALYZE looks empty, and a nested loop would take rows × friends.
  await tx.run('set local enable_nestloop = off');
  const isOneJoin = !plan.also && !file.hasSeveralInCell && !combinesRows(plan);
  const text = await (isOneJoin ? matchByOneKey : matchBySeveralKeys)(tx, accountId, plan, file.total);
  await cutIntoChunks(tx, id, chunkSize, { text, values: [] });
}

/** The usual job needs no table between the file and its chunks. */
async function matchByOneKey(
  tx: Transaction,
  accountId: number,
  { key, locale }: Plan,
  total: number,
): Promise<string> {
  await tx.run('analyze pg_temp.file_row (key_0)');
  const match = `case when low = high then low::text when low < high then format('several 1 %s,%s', low, high) else 'none' end`;
  return `
    select ${stagedEntry('(case when low = high then low end)', match)}
    from pg_temp.file_row
    left join (
      select key, min(id) as low, max(id) as high
      from (
        select id, key from (${joinableKeys(tx, accountId, key, locale)}) keys
        union all select id, key from pg_temp.odd_key_0
      ) friend
      ${total <= FEW_ROWS ? 'where key in (select key_0 from pg_temp.file_row)' : ''}
      group by key
    ) owners on key = key_0`;
}
