// Saved imports and their files from outside, read from Postgres alone.
import { findJob, isUnfinished, type Job, wentIn } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { findRun, latestRun } from '../../../db/runs/runs.js';
import type { Services } from '../../../runtime/services.js';
import type { Validation } from '../../../vocabulary/reports.js';
import { type Language, say } from '../../../words/index.js';
import { fileOfJob, findFile, isHeldBy, type SavedFile } from '../db/files.js';
import { isUndone, lastGoodFile, laterJobOf } from '../db/gone-in.js';
import { heldJobs } from '../db/queue.js';
import type { SavedImport } from '../db/saved-imports.js';
import type { GoodFile, SavedFileView, SavedImportView, SavedJobView } from '../schemas.js';
import { ownValuesOf } from './own-values.js';
import { folderOf } from './watch.js';

export async function viewSavedImport(
  services: Pick<Services, 'db' | 'settings'>,
  saved: SavedImport,
): Promise<SavedImportView> {
  const { db: sql } = services;
  const { id, name, fromJob, savedBy, savedAt, spec, without, watchedSince: since } = saved;
  return {
    name,
    fromJob,
    savedBy,
    savedAt,
    ...spec,
    ownValues: await ownValuesOf(services, saved),
    without,
    folder: `${await folderOf(sql, saved)}/`,
    watch: since && { since, by: saved.watchedBy, lookedAt: saved.lookedAt, fault: saved.folderFault },
    lastGood: asGoodFile(await lastGoodFile(sql, id)),
    heldJobs: await heldJobs(sql, id),
  };
}

export async function viewSavedFile(sql: Sql, file: SavedFile): Promise<SavedFileView> {
  const { id, jobId, fileName, arrivedAt, source, figures, hold } = file;
  const job = jobId === null ? undefined : await findJob(sql, jobId);
  const outcome = jobId === null ? 'waiting' : await outcomeOf(sql, file, job);
  const guards = hold?.guards.map(({ guard }) => guard) ?? [];
  return { id, jobId, fileName, arrivedAt, source, outcome, status: job?.status ?? null, figures, guards };
}

/** Null for a job that is no file of a saved import. */
export async function viewSavedJob(sql: Sql, job: Job): Promise<SavedJobView | null> {
  const file = await fileOfJob(sql, job.id);
  if (!file) return null;
  const { savedName: name, source, figures, requestedBy: by, releasedBy, hold } = file;
  const outcome = await outcomeOf(sql, file, job);
  const releasable = outcome === 'held' && !isHeldBy(file, 'unreadable');
  return {
    name,
    source,
    outcome,
    figures,
    by,
    releasedBy,
    held: await reasonsOf(sql, file),
    lastGood: hold?.lastGood ? asGoodFile(await findFile(sql, hold.lastGood)) : null,
    releasable,
    addedBefore: outcome === 'held' ? addedBeforeOf(file) : null,
    laterJob: (releasable && (await laterJobOf(sql, file))) || null,
    until: outcome === 'held' ? file.expiresAt : null,
  };
}

function addedBeforeOf({ hold }: SavedFile): SavedJobView['addedBefore'] {
  const reason = hold?.guards.find(({ guard }) => guard === 'added_before');
  return reason ? { job: (reason.fault.params as { job?: number }).job ?? null } : null;
}

export async function reasonsOf(sql: Sql, { hold, checkId }: SavedFile): Promise<SavedJobView['held']> {
  if (!hold) return [];
  const cause = hold.cause ?? (await findRun(sql, checkId ?? 0))?.error?.fault ?? null;
  return hold.guards.map((each) => ({ ...each, cause: each.guard === 'unreadable' ? cause : null }));
}

export function inWords(reasons: SavedJobView['held'], language: Language): NonNullable<Validation['held']> {
  return reasons.map(({ guard, fault, cause }) => ({
    guard,
    message: [fault, ...(cause ? [cause] : [])].map((each) => say(each, language)).join(' '),
  }));
}

async function outcomeOf(sql: Sql, file: SavedFile, job: Job | undefined): Promise<SavedFileView['outcome']> {
  if (job && isUnfinished(job) && file.state !== 'ended') {
    if (file.state === 'held') return 'held';
    return file.state === 'passed' ? 'importing' : 'waiting';
  }
  if (await isUndone(sql, file)) return 'undone';
  if (file.wentInAt || (job && wentIn(job))) return 'imported';
  const failed = job && (job.stats?.error || (await latestRun(sql, { kind: 'import', id: job.id })));
  return failed ? 'failed' : 'dropped';
}

function asGoodFile(file: SavedFile | undefined): GoodFile | null {
  if (!file?.jobId || !file.figures || !file.wentInAt) return null;
  return { jobId: file.jobId, fileName: file.fileName, at: file.wentInAt, figures: file.figures };
}
