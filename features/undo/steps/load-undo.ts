import { z } from 'zod';
import { claimRun } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { findJob, lockJob } from '../../../db/cms/jobs.js';
import { noSuchJob } from '../../../operations/jobs.js';
import { parseInput } from '../../../vocabulary/input.js';
import { lenient, requestedBy, resume, rowId } from '../../../vocabulary/messages.js';
import { fileOptionsSchema } from '../../../vocabulary/spec.js';
import type { Claim } from '../../../vocabulary/steps.js';
import type { UndoInput } from '../kind.js';
import { importToUndo } from '../operations/undo.js';
import { planToUndo } from './undo-scope.js';

const undoInput = z.object({
  importMappingJobId: rowId,
  force: z.boolean().optional().catch(false),
  options: lenient(fileOptionsSchema.pick({ language: true })),
  requestedBy,
  resume,
});

/** Refuses what may not be undone, or takes the undo's place in the account's line. */
export async function loadUndo(deps: Dependencies, unparsed: UndoInput): Promise<Claim> {
  const input = parseInput(undoInput, unparsed, 'message');
  const jobId = input.importMappingJobId;
  if (!input.resume && !(await findJob(deps.db, jobId))) throw noSuchJob(jobId);
  return claimRun(deps, { kind: 'undo', id: jobId }, input, {
    lock: (tx) => lockJob(tx, jobId),
    async begin(tx, job) {
      const imported = await importToUndo(tx, job, { force: input.force === true });
      if (!imported) return undefined;
      const language = input.options?.language ?? imported.options.language;
      return { undoes: imported.id, plan: await planToUndo(tx, jobId), options: { language } };
    },
  });
}
