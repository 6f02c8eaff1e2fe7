// Saving a job under a name, and finding it again.

import { recordsIn, setsOfRun } from '../../../db/changes/change-sets.js';
import { getStaging } from '../../../db/chunks/staging.js';
import { isUnfinished, type Job, wentIn } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { latestRun, type Run } from '../../../db/runs/runs.js';
import { presentOptions } from '../../../operations/latest-check.js';
import { planFor } from '../../../operations/plan.js';
import type { Plan } from '../../../rules/plan/plan.js';
import { cleanText } from '../../../rules/text.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { forOtherFiles, type MappingInput, type Spec } from '../../../vocabulary/spec.js';
import { clip } from '../../../words/quoting.js';
import { addFile } from '../db/files.js';
import { heldJobs, nextFile } from '../db/queue.js';
import {
  deleteSavedImport,
  findSavedImport,
  lockSavedImport,
  type SavedImport,
  upsertSavedImport,
} from '../db/saved-imports.js';
import { countOverwritten, figuresOf, overwrittenInCheck } from '../rules/figures.js';
import { isSavedName, LONGEST_SAVED_NAME } from '../rules/names.js';
import type { Figures, Guard } from '../schemas.js';
import { keptPartFor } from './own-values.js';

export function noSuchSavedImport(name: string): WrongCall {
  return new WrongCall('saved_import_not_found', { name: clip(name) });
}

export async function requireSavedImport(sql: Sql, accountId: number, name: string): Promise<SavedImport> {
  const saved = await findSavedImport(sql, accountId, cleanText(name));
  if (!saved) throw noSuchSavedImport(name);
  return saved;
}

/** Under a name that is taken, it replaces that one's keys, mappings, options and guards. */
export async function saveImport(
  services: Services,
  job: Job,
  { name: given, without = [], by }: { name: string; without?: Guard[]; by?: string },
): Promise<{ saved: SavedImport; replaced: boolean }> {
  const { db } = services;
  const { id: jobId, accountId, fileName, uniqueKey, mappings } = job;
  const name = cleanText(given);
  if (!isSavedName(name)) throw new WrongCall('invalid_input.saved_name', { longest: LONGEST_SAVED_NAME });
  if (isUnfinished(job)) throw new WrongCall('job_unfinished.save', { job: jobId });
  if (!wentIn(job)) throw new WrongCall('not_saveable', { job: jobId });

  const plan = await planFor(services, accountId, uniqueKey, mappings);
  const run = await latestRun(db, { kind: 'import', id: jobId });
  const staging = run && (await getStaging(db, run.id));
  const options = forOtherFiles(await presentOptions(db, job));
  // A proposal and the page always name the row, but a later file may have a title more or less.
  if (staging?.layout?.isHeaderRowNeedless) delete options.headerRow;
  const kept = (mappings as MappingInput[]).map(await keptPartFor(services, accountId));
  const spec = { uniqueKey, mappings: kept, options } as Required<Spec>;
  const first = {
    jobId,
    fileName: fileName ?? '',
    sha256: staging?.fileSha256,
    figures: figuresOf(job.stats ?? {}, plan, await overwrittenBy(db, job, run, plan)),
    wentInAt: run?.finishedAt ?? job.updatedAt ?? new Date(),
  };

  return db.transaction(async (tx) => {
    const replaced = (await findSavedImport(tx, accountId, name)) !== undefined;
    const saved = await upsertSavedImport(tx, { accountId, name, spec, without, fromJob: jobId, by });
    await addFile(tx, { ...first, savedId: saved.id, source: 'saved', state: 'ended', requestedBy: by });
    return { saved, replaced };
  });
}

/** An import does not count these, but its old values show them. Without those, its check does, if it had one. */
async function overwrittenBy(
  sql: Sql,
  job: Job,
  run: Run | undefined,
  plan: Plan,
): Promise<Figures['overwritten']> {
  const overwritten = {};
  if (run?.plan) {
    for await (const set of setsOfRun(sql, run.id)) countOverwritten(run.plan, recordsIn(set), overwritten);
  }
  return Object.keys(overwritten).length > 0 ? overwritten : overwrittenInCheck(plan, job.validation ?? {});
}

/** Its jobs stay, and so do the files in its folder. */
export function removeSavedImport({ db }: Services, { id, name }: SavedImport): Promise<void> {
  return db.transaction(async (tx) => {
    await lockSavedImport(tx, id);
    if ((await nextFile(tx, id)) || (await heldJobs(tx, id)).length > 0) {
      throw new WrongCall('saved_import_in_use', { name });
    }
    await deleteSavedImport(tx, id);
  });
}
