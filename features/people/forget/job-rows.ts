// A job's file, read again as the job read it.

import { withFixes } from '../../../files/fixed-table.js';
import { openTable } from '../../../files/table.js';
import type { Reading } from '../../../rules/cells/read.js';
import { layoutOf, usedColumns } from '../../../rules/plan/layout.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import { RowReader } from '../../../rules/rows/row-reader.js';
import { withLocalCopy } from '../../../storage/local-copy.js';
import { JobError } from '../../../vocabulary/faults.js';
import type { PastRun } from '../db/account-runs.js';
import { caseless, type KeyValue } from '../rules/keys.js';
import type { Scope } from './scope.js';

/** Values that more rows than this give are nobody's in particular. */
const MOST_ROWS = 20_000;

interface ReadRow {
  number: number;
  keys: KeyValue[];
  readings: Reading[];
}

/** The rows of the run's file that pass, but for those that it skipped. None if the file cannot be read any more. */
export async function rowsOf(
  scope: Scope,
  run: PastRun,
  passes: (row: ReadRow) => boolean,
): Promise<ReadRow[]> {
  const { storage, settings, signal } = scope;
  const { plan, filePath: path, fileVersion } = run;
  if (!plan || !path) return [];
  const rows = new Map<number, ReadRow>();
  const fields = keysOf(plan).map(keyField);
  await withLocalCopy(storage, { path, version: fileVersion ?? undefined, signal }, async ({ file }) => {
    const options = { ...run.options, legacyEncoding: settings.LEGACY_ENCODING, signal };
    const table = withFixes(await openTable(file, usedColumns(plan), options), run.options.fixes);
    const reader = new RowReader(plan, layoutOf(plan, table), { padding: 0, evidence: [] });
    for await (const batch of table.batches) {
      for (const row of batch) {
        const keys = reader.readKeys(row.cells).flatMap((texts, slot) =>
          (Array.isArray(texts) ? texts : []).map((text) => ({
            field: fields[slot] ?? '',
            text: caseless(text),
          })),
        );
        const read = { number: row.number, keys, readings: reader.read(row) };
        if (passes(read) && rows.set(row.number, read).size > MOST_ROWS) return rows.clear();
      }
    }
  }).catch((error) => (error instanceof JobError ? rows.clear() : Promise.reject(error)));

  const keepsRows = plan.mappings.some(({ onInvalid }) => onInvalid === 'skip_cell');
  for (const log of rows.size > 0 ? scope.logs.filter((log) => log.run.id === run.id) : []) {
    for await (const skipped of (await log.open())?.batches ?? []) {
      for (const { number, reason } of skipped) if (!keepsRows || reason === 'no_match') rows.delete(number);
    }
  }
  return [...rows.values()];
}

/** Deleted or replaced since, as an upload is once someone else in it has been forgotten. */
export async function isFileGone({ storage, signal }: Scope, run: PastRun): Promise<boolean> {
  const file = await storage
    .stat(run.filePath ?? '', signal)
    .catch((error) => (error instanceof JobError ? undefined : Promise.reject(error)));
  return file?.version !== run.fileVersion;
}
