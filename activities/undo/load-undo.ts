import { findJob, lockJob } from '../../db/cms/jobs.js';
import { beginRun } from '../../db/runs/runs.js';
import { noSuchJob } from '../../operations/jobs.js';
import { importToUndo } from '../../operations/undo.js';
import { parseImportMessage } from '../../vocabulary/messages.js';
import type { UndoInput } from '../../vocabulary/runs.js';
import type { Claim } from '../../vocabulary/steps.js';
import { claimRun } from '../run/claim.js';
import type { Dependencies } from '../run/dependencies.js';
import { planToUndo } from './undo-scope.js';

/** Refuses what may not be undone, or takes the undo's place in the account's line. */
export async function loadUndo(deps: Dependencies, input: UndoInput): Promise<Claim> {
  const jobId = parseImportMessage(input).importMappingJobId;
  if (!input.resume && !(await findJob(deps.db, jobId))) throw noSuchJob(jobId);
  const subject = { kind: 'undo', id: jobId } as const;
  return claimRun(deps, subject, input, {
    lock: (tx) => lockJob(tx, jobId),
    isRunnable: () => true,
    async begin(tx, job) {
      const imported = await importToUndo(tx, job, { force: input.force === true });
      return (
        imported &&
        beginRun(tx, subject, {
          accountId: job.accountId,
          undoes: imported.id,
          plan: await planToUndo(tx, jobId),
        })
      );
    },
  });
}
