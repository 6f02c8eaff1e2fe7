import { cancellationSignal } from '@temporalio/activity';
import { loadFileRows } from '../../db/match/file-rows.js';
import { matchIntoChunks } from '../../db/match/match.js';
import { listAddedBefore } from '../../db/runs/added.js';
import { usualChunkSize } from '../../db/runs/chunks.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { saveStaging, whileStaging } from '../../db/runs/staging.js';
import { openTable } from '../../files/table.js';
import { layoutOf, usedColumns } from '../../rules/layout.js';
import { addedTargets, combinesRows, keysOf } from '../../rules/plan.js';
import { createKeysReader } from '../../rules/row-reader.js';
import { Survey } from '../../rules/survey.js';
import type { Layout } from '../../rules/table.js';
import { JobError } from '../../vocabulary/faults.js';
import type { Prepared, RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { withPinnedFile } from '../run/pin-file.js';
import { prepareRun } from '../run/prepare.js';
import { originOfTable, refuseSecondAdding } from './added-once.js';
import { publishStats } from './publish-stats.js';

/** Reads the whole file into Postgres and matches every row, before any friend is written. */
export function buildLookup(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  return prepareRun(deps, runId, (run) => stageFile(deps, run), publishStats);
}

function stageFile(deps: Dependencies, run: Run): Promise<void> {
  const plan = planOf(run);
  return withPinnedFile(deps, run, async ({ file, sha256 }, options) => {
    await refuseSecondAdding(deps.db, run, sha256);
    const table = await openTable(file, usedColumns(plan), options);
    if (table.isLog && combinesRows(plan)) throw new JobError('invalid_mapping.combined_log');
    const origin = originOfTable(run, sha256, table.sheet);
    const layout: Layout = { ...layoutOf(plan, table), origin };
    const [survey, readKeys] = [new Survey(plan, layout), createKeysReader(plan, layout)];
    const added = addedTargets(plan);
    const origins = new Set([origin]);

    await whileStaging(deps.db, cancellationSignal(), async (tx) => {
      const rows = await loadFileRows(tx, table.batches, keysOf(plan).length, (row) => {
        // A hidden row is nobody's, and says nothing of its columns.
        if (row.marks?.hidden) return [];
        const loggedFrom = row.marks?.logged?.origin?.file;
        layout.corrects ??= loggedFrom;
        if (loggedFrom && added.length > 0) origins.add(loggedFrom);
        survey.see(row);
        return readKeys(row.cells);
      });
      await saveStaging(tx, run.id, {
        total: rows.total,
        fileSha256: sha256,
        layout,
        findings: survey.findings(),
      });
      if (added.length > 0) await listAddedBefore(tx, run, added, [...origins]);
      const chunkSize = deps.settings.CHUNK_SIZE ?? usualChunkSize(rows.total);
      await matchIntoChunks(tx, run, plan, { ...rows, chunkSize });
    });
  });
}
