import { unpackConfirmations } from '../../../db/changes/change-sets.js';
import { partsOfUndo } from '../../../db/changes/imports.js';
import type { Sql } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { targetName } from '../../../rules/plan/plan.js';

export interface KeptValues {
  friend: string;
  targets: string[];
}

/** The friends with values that the undo left, as they had changed since. It counts `after` of them off first. */
export async function keptValues(
  sql: Sql,
  undo: Run,
  { after, limit }: { after: number; limit: number },
): Promise<KeptValues[]> {
  const names = (undo.plan?.mappings ?? []).map(({ target }) => targetName(target));
  const sets = await sql.rows<{ runId: number; chunk: number }>(
    `select run_id as "runId", chunk from friendmap.change_set
     where run_id = any($1) and octet_length(confirmed) > 0 order by run_id, chunk`,
    [await partsOfUndo(sql, undo)],
  );
  const found: KeptValues[] = [];
  let seen = 0;
  for (const { runId, chunk } of sets) {
    const text = 'select confirmed from friendmap.change_set where run_id = $1 and chunk = $2';
    const { confirmed = '' } = (await sql.first<{ confirmed: string }>(text, [runId, chunk])) ?? {};
    for (const [friend, indexes] of unpackConfirmations(confirmed)) {
      if (seen++ < after) continue;
      const targets = indexes.length > 0 ? names.filter((_, index) => indexes.includes(index)) : names;
      if (found.push({ friend, targets }) === limit) return found;
    }
  }
  return found;
}
