import { SHORT_WAIT } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { getStaging } from '../../../db/chunks/staging.js';
import { type Job, lockJob, setJobState } from '../../../db/cms/jobs.js';
import type { Transaction } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { jobStats, Tally } from '../../../rules/stats.js';
import { earlierStatuses, lastProfile, profileOfRun, standingJob } from '../db/earlier.js';
import { findFile, type Holding, type SavedFile, updateFile } from '../db/files.js';
import { lastGoodFile, savedJobFile } from '../db/gone-in.js';
import { isFirstInLine } from '../db/queue.js';
import { lockSavedImport, type SavedImport } from '../db/saved-imports.js';
import { wasPassedOver } from '../db/seen.js';
import { awaitsSecondCheck } from '../operations/added-before.js';
import { figuresOf, overwrittenInCheck } from '../rules/figures.js';
import { type Comparison, isAddedBefore, judge } from '../rules/guards.js';
import { newStatuses } from '../rules/statuses.js';
import { swappedColumns } from '../rules/swaps.js';
import { announceHeld, holdFile } from './hold.js';
import type { FileRef } from './refs.js';
import { freshCheck } from './steps.js';

/** Puts a checked file before the guards, and lets it through or holds it. */
export async function judgeFile(deps: Dependencies, { fileId }: FileRef): Promise<void> {
  async function judgeOnce(tx: Transaction): Promise<void> {
    const saved = await lockSavedImport(tx, (await findFile(tx, fileId))?.savedId ?? 0);
    const file = await findFile(tx, fileId);
    // An earlier file may just have been released, and goes first.
    if (!saved || file?.state !== 'queued' || !(await isFirstInLine(tx, file))) return;
    const job = await lockJob(tx, file.jobId ?? 0);
    const check = await freshCheck(tx, file);
    if (job?.status === 'pending' && check) await decide(deps, tx, { saved, file, job, check });
  }
  await deps.db.transaction(judgeOnce, { settings: SHORT_WAIT });
  await announceHeld(deps, fileId);
}

async function decide(
  deps: Dependencies,
  tx: Transaction,
  { saved, file, job, check }: { saved: SavedImport; file: SavedFile; job: Job; check: Run },
): Promise<void> {
  const { plan, error, cancelled } = check;
  // With `unreadable` off, a file that cannot be read fails as any job would. It never goes in unchecked.
  const release = awaitsSecondCheck(file) ? file.hold : null;
  if (
    cancelled ||
    (error && !release && !isAddedBefore(error.fault) && saved.without.includes('unreadable'))
  ) {
    await setJobState(tx, job.id, 'failed', jobStats(0, new Tally(), { ...check, errorLogPath: null }));
    return;
  }
  const validation = job.validation ?? {};
  const figures = plan && !error ? figuresOf(validation, plan, overwrittenInCheck(plan, validation)) : null;
  const { fileSha256: sha256 = null, layout } = (await getStaging(tx, check.id)) ?? {};
  const checked = { checkId: check.id, figures, sha256 };

  async function judged(): Promise<Holding | null> {
    // Once all are undone, the saved job still shows what a file should look like.
    const model = (await lastGoodFile(tx, saved.id)) ?? (await savedJobFile(tx, saved.id));
    if (!model) throw new TypeError(`Saved import ${saved.id} has no first file`);
    const [profile, last] = [await profileOfRun(tx, check.id), await lastProfile(tx, saved.id)];
    const comparison = {
      now: figures,
      last: model.figures,
      fault: error?.fault,
      plan,
      report: validation,
      sameAs: await sameBytes(tx, saved.id, check, sha256),
      newStatuses: layout?.where ? newStatuses(layout, await earlierStatuses(tx, saved.id)) : [],
      swapped: profile && last ? swappedColumns(profile, last) : [],
    };
    const guards = judge(comparison, saved.without);
    return guards.length > 0 ? { guards, lastGood: model.id } : null;
  }
  // A person has let it through. If their way on fails its check, the file is held as before, and the other is open.
  const hold = release ? error && release : await judged();

  await updateFile(tx, file, hold ? { ...checked, releasedBy: null } : { ...checked, state: 'passed' });
  if (hold) await holdFile(deps, tx, { ...file, ...checked }, hold);
}

async function sameBytes(
  tx: Transaction,
  savedId: number,
  { error }: Run,
  sha256: string | null,
): Promise<Comparison['sameAs']> {
  // A check that would add the same bytes twice stops before it notes them, but names the job that had them.
  const jobId =
    error?.fault?.code === 'already_imported' ? (error.fault.params as { job: number }).job : undefined;
  const job = await standingJob(tx, savedId, { sha256, jobId });
  return job ?? ((await wasPassedOver(tx, savedId, sha256)) ? 'folder' : undefined);
}
