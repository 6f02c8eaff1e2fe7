import { claimRun } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { findJob, lockJob } from '../../../db/cms/jobs.js';
import { languageOf } from '../../../db/runs/runs.js';
import { noSuchJob } from '../../../operations/jobs.js';
import { parseUndoInput } from '../../../vocabulary/messages.js';
import type { UndoInput } from '../../../vocabulary/runs.js';
import type { Claim } from '../../../vocabulary/steps.js';
import { importToUndo } from '../operations/undo.js';
import { planToUndo } from './undo-scope.js';

/** Refuses what may not be undone, or takes the undo's place in the account's line. */
export async function loadUndo(deps: Dependencies, unparsed: UndoInput): Promise<Claim> {
  const input = parseUndoInput(unparsed);
  const jobId = input.importMappingJobId;
  if (!input.resume && !(await findJob(deps.db, jobId))) throw noSuchJob(jobId);
  return claimRun(deps, { kind: 'undo', id: jobId }, input, {
    lock: (tx) => lockJob(tx, jobId),
    async begin(tx, job) {
      const imported = await importToUndo(tx, job, { force: input.force === true });
      if (!imported) return undefined;
      const language = input.options?.language ?? languageOf(imported);
      return { undoes: imported.id, plan: await planToUndo(tx, jobId), options: { language } };
    },
  });
}
