import type { PreviewedChange } from '../../vocabulary/reports.js';
import type { Sql, Transaction } from '../database.js';

const PREVIEWED_CHANGES = 100;
/** A change that no row asks for has its chunk's number, which is at least this. It comes last, and is shown with row 0. */
const FIRST_ADDED_CHUNK = 1_000_000_000;

/** Changes from rows after this one can no longer be among the first. */
export async function lastPreviewRow(sql: Sql, runId: number): Promise<number> {
  const last = await sql.first<{ row: number }>(
    'select row_number as row from friendmap.preview where run_id = $1 order by row_number offset $2 limit 1',
    [runId, PREVIEWED_CHANGES - 1],
  );
  return last?.row ?? Number.POSITIVE_INFINITY;
}

/** The changes of one row come in the order of their mappings. */
export async function offerToPreview(
  tx: Transaction,
  runId: number,
  changes: PreviewedChange[],
): Promise<void> {
  if (changes.length === 0) return;
  const first = changes.toSorted((a, b) => a.row - b.row).slice(0, PREVIEWED_CHANGES);
  await tx.run(
    `insert into friendmap.preview (run_id, row_number, position, change)
     select $1, (change ->> 'row')::integer, position, change
     from json_array_elements($2) with ordinality offered (change, position)`,
    [runId, JSON.stringify(first)],
  );
}

export async function readPreview(sql: Sql, runId: number): Promise<PreviewedChange[]> {
  const first = await sql.rows<{ change: PreviewedChange }>(
    'select change from friendmap.preview where run_id = $1 order by row_number, position limit $2',
    [runId, PREVIEWED_CHANGES],
  );
  return first.map(({ change }) => (change.row >= FIRST_ADDED_CHUNK ? { ...change, row: 0 } : change));
}
