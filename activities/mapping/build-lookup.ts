import { cancellationSignal } from '@temporalio/activity';
import { copyLines } from '../../db/bulk.js';
import { listAddedBefore } from '../../db/changes/added.js';
import { usualChunkSize } from '../../db/chunks/chunks.js';
import { saveStaging, whileStaging } from '../../db/chunks/staging.js';
import type { Transaction } from '../../db/database.js';
import { FileRows } from '../../db/match/file-rows.js';
import { listKeyOwners } from '../../db/match/key-owners.js';
import { matchIntoChunks } from '../../db/match/match.js';
import { isMostlyUnchanged, settleUnchanged } from '../../db/match/unchanged.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { withFixes } from '../../files/fixed-table.js';
import { openTable } from '../../files/table.js';
import { Survey, signsByTarget } from '../../rules/columns/survey.js';
import { layoutOf, usedColumns } from '../../rules/plan/layout.js';
import { addedTargets, combinesRows, keysOf } from '../../rules/plan/plan.js';
import { allowsShortcut, ExpectedReader } from '../../rules/rows/expected-values.js';
import { createKeysReader } from '../../rules/rows/row-reader.js';
import type { Layout, Row } from '../../rules/table.js';
import { readAhead } from '../../storage/read-ahead.js';
import { JobError } from '../../vocabulary/faults.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Prepared, RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { countRows } from '../run/metrics.js';
import { withPinnedFile } from '../run/pin-file.js';
import { prepareRun } from '../run/prepare.js';
import { originOfTable, refuseSecondAdding } from './added-once.js';
import { publishStats } from './publish-stats.js';

/** From about 100,000 rows on, a file takes long enough to read for Postgres to list all friends meanwhile. */
const LARGE_FILE_BYTES = 6 * 1024 ** 2;

/** Reads the whole file into Postgres and matches every row, before any friend is written. */
export function buildLookup(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  return prepareRun(deps, runId, (run) => stageFile(deps, run), publishStats);
}

function stageFile(deps: Dependencies, run: Run): Promise<void> {
  const plan = planOf(run);
  return withPinnedFile(deps, run, async ({ file, sha256 }, options) => {
    await refuseSecondAdding(deps.db, run, sha256);
    const table = withFixes(await openTable(file, usedColumns(plan), options), run.options.fixes);
    if (table.isLog && combinesRows(plan)) throw new JobError('invalid_mapping.combined_log');
    const origin = originOfTable(run, sha256, table.sheet);
    const layout = layoutOf(plan, table, origin);
    const isLarge = (await file.stat()).size >= LARGE_FILE_BYTES;
    const [survey, readKeys] = [new Survey(plan, layout), createKeysReader(plan, layout)];
    const added = addedTargets(plan);
    const origins = new Set([origin]);

    const settled = await whileStaging(deps.db, run.id, cancellationSignal(), async (tx) => {
      const rows = new FileRows(keysOf(plan).length);
      const expected = isLarge ? await expectedIfMostlyUnchanged(tx, run, layout, table.sample()) : undefined;
      const lines = copyLines(table.batches, (row) => {
        // A hidden row is nobody's, and says nothing of its columns.
        if (row.marks?.hidden) return rows.lineOf(row, []);
        const loggedFrom = row.marks?.logged?.origin?.file;
        layout.corrects ??= loggedFrom;
        if (loggedFrom && added.length > 0) origins.add(loggedFrom);
        survey.see(row);
        return rows.lineOf(row, readKeys(row.cells), expected?.read(row));
      });
      if (isLarge) {
        const listing = listKeyOwners(tx, run.accountId, plan, { withHeld: expected !== undefined });
        await readAhead(lines, listing, (all) => rows.load(tx, all));
      } else {
        await rows.load(tx, lines);
        await listKeyOwners(tx, run.accountId, plan, { onlyInFile: true });
      }

      const [{ total }, findings] = [rows, survey.findings()];
      layout.signs = signsByTarget(plan, findings);
      await saveStaging(tx, run.id, { total, fileSha256: sha256, layout, findings });
      if (added.length > 0) await listAddedBefore(tx, run, added, [...origins]);
      const { writes } = RUN_KINDS[run.kind];
      const unchanged =
        expected?.agreesWith(findings) && (await settleUnchanged(tx, run.id, plan, rows, writes));
      await matchIntoChunks(tx, run, plan, rows, deps.settings.CHUNK_SIZE ?? usualChunkSize(total));
      return unchanged;
    });
    if (settled) countRows(run.kind, settled);
  });
}

/** Such as a nightly export of all customers. Any other file would only pay for having its cells read twice. */
async function expectedIfMostlyUnchanged(
  tx: Transaction,
  run: Run,
  layout: Layout,
  firstRows: Row[],
): Promise<ExpectedReader | undefined> {
  const plan = planOf(run);
  if (!allowsShortcut(plan, run.options)) return undefined;
  const expected = new ExpectedReader(plan, layout, firstRows);
  return (await isMostlyUnchanged(tx, run.accountId, plan, expected.byKey(firstRows))) ? expected : undefined;
}
