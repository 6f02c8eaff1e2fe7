import { friendNames } from '../../db/cms/friend-names.js';
import { RowList, saveRowList } from '../../db/reports/corrections.js';
import { saveFaultyValues } from '../../db/reports/faulty-values.js';
import { saveSkipped } from '../../db/reports/skipped.js';
import { originOf } from '../../rules/plan/layout.js';
import { FaultCounts } from '../../rules/rows/fault-counts.js';
import type { SkippedRow } from '../../rules/rows/skipped-row.js';
import { reasonOf, verdictOn } from '../../rules/rows/verdict.js';
import type { MatchedRow } from '../../rules/table.js';
import { isCorrectable } from '../../vocabulary/faults.js';
import type { ChunkInHand } from './staged-job.js';

/** Counts and logs those of the chosen rows that did not go in whole. */
export async function logRows(chunk: ChunkInHand, isChosen: (row: MatchedRow) => boolean): Promise<void> {
  // The faults of late rows are in their import's own log.
  if (chunk.late) return;
  for await (const page of chunk.rows.pages()) await logPage(chunk, page.filter(isChosen));
}

async function logPage(
  { tx, run, reader, skip, writes, requests, tally }: ChunkInHand,
  rows: MatchedRow[],
): Promise<void> {
  const nameOf = await friendNames(tx, run.accountId, [
    ...new Set(rows.flatMap(({ candidates = [] }) => candidates)),
  ]);
  const counts = new FaultCounts(reader, tally, { withValues: !writes });
  const faulty = new RowList();
  function* skipped(): Generator<SkippedRow> {
    for (const row of rows) {
      const verdict = verdictOn(reader, row, requests.get(row.friend), nameOf);
      if (!verdict) continue;
      counts.add(row, verdict);
      if (writes && isCorrectable(reasonOf(verdict))) faulty.add(originOf(row, reader.layout));
      yield skip(row, verdict);
    }
  }
  await saveSkipped(tx, run.id, skipped());
  await saveFaultyValues(tx, run.id, counts.values);
  await saveRowList(tx, run.id, 'faulty', faulty);
}
