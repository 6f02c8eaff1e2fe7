// An account's error logs, in storage or delayed, as records that can be read and rewritten.
import { pipeline, Readable } from 'node:stream';
import { parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { getStaging } from '../../../db/chunks/staging.js';
import type { Account } from '../../../db/cms/accounts.js';
import type { Sql } from '../../../db/database.js';
import { upgradeLines } from '../../../files/error-log/format-1.js';
import { toLines } from '../../../files/error-log/write.js';
import type { Services } from '../../../runtime/services.js';
import { errorLogPath } from '../../../storage/paths.js';
import type { Storage } from '../../../storage/storage.js';
import { JobError } from '../../../vocabulary/faults.js';
import { LOG_COLUMNS } from '../../../vocabulary/log.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import type { PastRun } from '../db/account-runs.js';
import {
  type DelayedPart,
  delayedParts,
  replaceDelayedPart,
  runsWithSkippedRows,
} from '../db/delayed-logs.js';

const LINES_AT_ONCE = 500;

/** Undefined drops the record. */
type Edit = (record: string[]) => string[] | undefined;

export interface Log {
  /** The last that wrote it, or may have. */
  run: PastRun;
  /** Undefined while it is delayed. */
  path?: string;
  /** The header first. Nothing if the log is not there. */
  records(): AsyncGenerator<string[]>;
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
  async function* records(): AsyncGenerator<string[]> {
    const bytes = await storage.read(path, { signal }).catch((error) => {
      if (!(error instanceof JobError && error.code === 'file_not_found')) throw error;
    });
    // The stream that is read fails with the error that the callback would get.
    if (bytes)
      yield* pipeline(bytes, parse({ bom: true, relax_column_count: true, relax_quotes: true }), () => {});
  }

  async function* text(header: string[], edit: Edit, rest: AsyncIterable<string[]>): AsyncGenerator<string> {
    const kept = [header];
    yield '\uFEFF';
    for await (const record of rest) {
      const edited = edit(record);
      if (edited && kept.push(edited) === LINES_AT_ONCE) yield toLines(kept.splice(0)).join('');
    }
    if (kept.length > 0) yield toLines(kept).join('');
  }

  async function rewrite(header: string[], edit: Edit): Promise<void> {
    const all = records();
    if ((await all.next()).done) return;
    const body = Readable.from(text(header, edit, all), { objectMode: false });
    await storage.write(path, body, { contentType: 'text/csv; charset=utf-8', signal });
  }
  return { run, path, records, rewrite };
}

function delayedLog(sql: Sql, run: PastRun): Log {
  const ownHeader = async (): Promise<string[]> => (await getStaging(sql, run.id))?.layout?.header ?? [];
  const recordsOf = ({ lines, format }: DelayedPart, header: string[]): string[][] =>
    parseAll((format === 1 ? upgradeLines(lines, header) : lines).join(''), { record_delimiter: '\r\n' });

  async function* records(): AsyncGenerator<string[]> {
    const header = await ownHeader();
    yield [...header, ...LOG_COLUMNS];
    for await (const part of delayedParts(sql, run.id)) yield* recordsOf(part, header);
  }

  /** Its header is the run's layout, which goes with the run's other reports. */
  async function rewrite(_: string[], edit: Edit): Promise<void> {
    const header = await ownHeader();
    for await (const part of delayedParts(sql, run.id)) {
      const before = recordsOf(part, header);
      const kept = before.map(edit).filter((record) => record !== undefined);
      if (before.every((record, index) => record === kept[index])) continue;
      const numbers = kept.map((record) => Number(record[header.length]));
      await replaceDelayedPart(sql, part.id, numbers, kept.length > 0 ? toLines(kept) : []);
    }
  }
  return { run, records, rewrite };
}
