// An error log as someone asks for it: some of its rows, in their language.

import type { Readable } from 'node:stream';
import type { Job } from '../db/cms/jobs.js';
import { rowsLeftOf } from '../db/reports/corrections.js';
import { latestRun } from '../db/runs/runs.js';
import { NotesFormat } from '../files/error-log/notes.js';
import { reworded } from '../files/error-log/reword.js';
import { readLog } from '../files/error-log/stored.js';
import type { SkippedRows } from '../files/error-log/write.js';
import type { SkippedRow } from '../rules/rows/skipped-row.js';
import type { Services } from '../runtime/services.js';
import { isCorrectable, type Reason } from '../vocabulary/faults.js';
import type { Language } from '../words/index.js';
import { openErrorLog } from './error-logs.js';
import { requireJob } from './jobs.js';

export interface LogChoice {
  dryRun: boolean;
  noMatch: 'include' | 'exclude';
  corrected: 'include' | 'exclude';
  reason?: Reason;
  language?: Language;
}

export interface ChosenLog {
  /** As stored. Whoever opens the log destroys it. */
  bytes: Readable;
  /** False if the bytes will do: nothing else was asked for, or another program wrote them. */
  isEdited: boolean;
  read(): Promise<SkippedRows<SkippedRow & { message: string }>>;
}

/** Undefined if no row was skipped. */
export async function openChosenLog(
  services: Services,
  job: Job,
  { dryRun, noMatch, corrected, reason, language }: LogChoice,
): Promise<ChosenLog | undefined> {
  const { db } = services;
  const own = await latestRun(db, { kind: dryRun ? 'dry_run' : 'import', id: job.id });
  const left = own && !dryRun && corrected === 'exclude' ? await rowsLeftOf(db, own) : undefined;
  const holder = left ? await requireJob(db, left.holder.jobId, job.accountId) : job;
  const bytes = await openErrorLog(services, holder, dryRun);
  if (!bytes) return undefined;
  const other = language !== (left?.holder ?? own)?.options.language && language;

  async function read(stored: Readable): ReturnType<ChosenLog['read']> {
    const { header, batches } = await readLog(stored);
    const format = new NotesFormat(header);
    const isWanted = (row: SkippedRow): boolean =>
      (reason ? row.reason === reason : noMatch === 'include' || isCorrectable(row.reason)) &&
      (left?.isLeft(format.read(row.notes).origin) ?? true);
    async function* chosen(): Awaited<ReturnType<ChosenLog['read']>>['batches'] {
      for await (const rows of batches) {
        const wanted = [...rows].filter(isWanted);
        yield other
          ? wanted.map((row) => ({ ...row, message: reworded(row, header, format, other) }))
          : wanted;
      }
    }
    return { header, batches: chosen() };
  }
  const isEdited = noMatch === 'exclude' || Boolean(reason || left || (own && language));
  return { bytes, isEdited, read: () => read(bytes) };
}
