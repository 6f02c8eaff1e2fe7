import { cancellationSignal } from '@temporalio/activity';
import { copyLines } from '../../db/bulk.js';
import { usualChunkSize } from '../../db/chunks/chunks.js';
import { saveStaging, whileStaging } from '../../db/chunks/staging.js';
import type { Transaction } from '../../db/database.js';
import { findExported } from '../../db/exported.js';
import { listKeyOwners } from '../../db/match/key-owners.js';
import { matchIntoChunks } from '../../db/match/match.js';
import { isMostlyUnchanged, settleUnchanged } from '../../db/match/unchanged.js';
import { stageUnlisted } from '../../db/match/unlisted.js';
import { saveRowList } from '../../db/reports/corrections.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { withFixes } from '../../files/fixed-table.js';
import { openTable } from '../../files/table.js';
import { signsByTarget } from '../../rules/columns/survey.js';
import { refuseOtherKeys } from '../../rules/exported/edits.js';
import { layoutOf, usedColumns } from '../../rules/plan/layout.js';
import { combinesRows, isExclusive } from '../../rules/plan/plan.js';
import { allowsShortcut, ExpectedReader } from '../../rules/rows/expected-values.js';
import { RowReader } from '../../rules/rows/row-reader.js';
import type { Layout, Row } from '../../rules/table.js';
import { partsOf } from '../../runtime/features.js';
import { readAhead } from '../../storage/read-ahead.js';
import { JobError } from '../../vocabulary/faults.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Prepared, RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { countRows } from '../run/metrics.js';
import { withPinnedFile } from '../run/pin-file.js';
import { prepareRun } from '../run/prepare.js';
import { compareWithEarlier, placeInFamily } from './added-before.js';
import { originOfTable, refuseSecondAdding } from './added-once.js';
import { publishStats } from './publish-stats.js';
import { RowLines } from './row-lines.js';
import { refuseRefundsInList, refuseUnclearOrders } from './unclear-orders.js';

/** From about 100,000 rows on, a file takes long enough to read for Postgres to list all friends meanwhile. */
const LARGE_FILE_BYTES = 6 * 1024 ** 2;

/** Reads the whole file into Postgres and matches every row, before any friend is written. */
export function buildLookup(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  return prepareRun(deps, runId, (run) => stageFile(deps, run), publishStats);
}

async function stageFile(deps: Dependencies, run: Run): Promise<void> {
  if (RUN_KINDS[run.kind].writes) for (const hooks of partsOf('jobs')) await hooks.beforeImport?.(deps, run);
  const plan = planOf(run);
  const { where, fixes } = run.options;
  return withPinnedFile(deps, run, async ({ file, sha256 }, options) => {
    await refuseSecondAdding(deps.db, run, sha256);
    const table = withFixes(await openTable(file, usedColumns(plan, where), options), fixes);
    if (table.isLog && combinesRows(plan)) throw new JobError('invalid_mapping.combined_log');
    refuseRefundsInList(plan, where);
    const layout = layoutOf(plan, table, originOfTable(run, sha256, table.sheet), where);
    layout.exported = await findExported(deps.db, run.accountId, table);
    refuseOtherKeys(plan, layout);
    const isLarge = (await file.stat()).size >= LARGE_FILE_BYTES;

    const settled = await whileStaging(deps.db, run.id, cancellationSignal(), async (tx) => {
      const expected = isLarge ? await expectedIfMostlyUnchanged(tx, run, layout, table.sample()) : undefined;
      const pass = new RowLines(plan, layout, expected);
      const { rows } = pass;
      const lines = copyLines(table.batches, (row) => pass.lineOf(row));
      if (isLarge) {
        const listing = listKeyOwners(tx, run, plan, { withHeld: expected !== undefined });
        await readAhead(lines, listing, (all) => rows.load(tx, all));
      } else {
        await rows.load(tx, lines);
        await listKeyOwners(tx, run, plan, { onlyInFile: true });
      }

      const findings = pass.survey.findings();
      Object.assign(layout, { signs: signsByTarget(plan, findings), statuses: pass.statuses?.statuses() });
      const logOrigins = new Set(pass.retried.byOrigin.keys());
      await placeInFamily(tx, run, layout, { logOrigins, isLog: table.isLog });
      const profile = pass.profiles.profile();
      await saveStaging(tx, run.id, { total: rows.total, fileSha256: sha256, layout, findings, profile });
      const { writes } = RUN_KINDS[run.kind];
      if (writes) await saveRowList(tx, run.id, 'retried', pass.retried);
      const unchanged =
        expected?.agreesWith(findings) && (await settleUnchanged(tx, run, plan, rows, writes));
      const chunkSize = deps.settings.CHUNK_SIZE ?? usualChunkSize(rows.total);
      await matchIntoChunks(tx, run, plan, rows, chunkSize);
      // A log holds only the rows that were skipped, so it is no list of anyone.
      if (isExclusive(plan) && !table.isLog) await stageUnlisted(tx, run, plan, chunkSize);

      const reader = new RowReader(plan, layout, findings);
      await refuseUnclearOrders(tx, run, reader, { statuses: pass.statuses, sample: table.sample() });
      await compareWithEarlier(tx, run, reader, logOrigins);
      for (const hooks of partsOf('jobs')) await hooks.staged?.(tx, run, reader);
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
