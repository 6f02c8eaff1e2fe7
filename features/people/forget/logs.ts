// An account's error logs, in storage or delayed, to be read and rewritten.
import { getStaging } from '../../../db/chunks/staging.js';
import type { Account } from '../../../db/cms/accounts.js';
import type { Database } from '../../../db/database.js';
import { editRows, readLog } from '../../../files/error-log/stored.js';
import { type SkippedRows, writeLog } from '../../../files/error-log/write.js';
import type { SkippedRow } from '../../../rules/rows/skipped-row.js';
import type { Services } from '../../../runtime/services.js';
import { errorLogPath } from '../../../storage/paths.js';
import type { Storage } from '../../../storage/storage.js';
import { JobError } from '../../../vocabulary/faults.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import type { PastRun } from '../db/account-runs.js';
import { delayedParts, replaceDelayedPart, runsWithSkippedRows } from '../db/delayed-logs.js';

/** Undefined drops the row. */
type Edit = (row: SkippedRow) => SkippedRow | undefined;

export interface Log {
  /** The last that wrote it, or may have. */
  run: PastRun;
  /** Undefined while it is delayed. */
  path?: string;
  /** Undefined if the log is not there. */
  open(): Promise<SkippedRows | undefined>;
  rewrite(header: string[], edit: Edit): Promise<void>;
}

/** A rerun that skipped no row, or a crash, can leave a log that no row names. So every job's path is tried. */
export async function logsOf(
  { db, storage }: Pick<Services, 'db' | 'storage'>,
  { id, hash }: Account,
  runs: PastRun[],
  signal: AbortSignal,
): Promise<Log[]> {
  const stored = new Map<string, PastRun>();
  for (const run of runs) {
    const { log } = RUN_KINDS[run.kind];
    if (!log || (run.isPurged && !run.errorLogPath)) continue;
    const path = run.errorLogPath ?? errorLogPath(hash, run.jobId, { dryRun: log === 'dry-run' });
    if (run.errorLogPath || !stored.has(path)) stored.set(path, run);
  }
  const delayed = await runsWithSkippedRows(db, id);
  return [
    ...[...stored].map(([path, run]) => storedLog(storage, path, run, signal)),
    ...runs.filter((run) => delayed.includes(run.id)).map((run) => delayedLog(db, run)),
  ];
}

function storedLog(storage: Storage, path: string, run: PastRun, signal: AbortSignal): Log {
  async function open(): Promise<SkippedRows | undefined> {
    const bytes = await storage.read(path, { signal }).catch((error) => {
      if (!(error instanceof JobError && error.code === 'file_not_found')) throw error;
    });
    return bytes ? readLog(bytes) : undefined;
  }

  async function rewrite(header: string[], edit: Edit): Promise<void> {
    const log = await open();
    if (!log) return;
    const body = writeLog({ header, batches: editRows(log.batches, edit) });
    await storage.write(path, body, { contentType: 'text/csv; charset=utf-8', signal });
  }
  return { run, path, open, rewrite };
}

function delayedLog(db: Database, run: PastRun): Log {
  async function* batches(): SkippedRows['batches'] {
    for await (const { rows } of delayedParts(db, run.id)) yield rows;
  }

  async function open(): Promise<SkippedRows> {
    return { header: (await getStaging(db, run.id))?.layout?.header ?? [], batches: batches() };
  }

  /** Its header is the run's layout, which goes with the run's other reports. */
  async function rewrite(_: string[], edit: Edit): Promise<void> {
    for await (const { id, rows } of delayedParts(db, run.id)) {
      const kept = rows.flatMap((row) => edit(row) ?? []);
      if (rows.some((row, index) => row !== kept[index])) await replaceDelayedPart(db, run.id, id, kept);
    }
  }
  return { run, open, rewrite };
}
