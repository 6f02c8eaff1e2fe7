import { isDeepStrictEqual } from 'node:util';
import { findJob, isUnfinished, lockJob, setJobState, unclaimedNeighbours } from '../../db/cms/jobs.js';
import { beginRun, deleteRun, getRun, liveRun } from '../../db/runs/runs.js';
import { planFor } from '../../operations/plan.js';
import { jobStats, Tally } from '../../rules/stats.js';
import { parseImportMessage } from '../../vocabulary/messages.js';
import { type ImportMappingInput, importSubject, type Subject } from '../../vocabulary/runs.js';
import type { Claim } from '../../vocabulary/steps.js';
import { claimRun } from '../run/claim.js';
import type { Dependencies } from '../run/dependencies.js';
import { endingOnFault } from '../run/faults.js';
import { pinFile } from '../run/pin-file.js';

/** Claims the job, checks its mappings against the account, and pins its file. */
export async function loadJob(deps: Dependencies, input: ImportMappingInput): Promise<Claim> {
  const { db } = deps;
  if (await earlierJobIsLoading(deps, importSubject(parseImportMessage(input))))
    return { found: 'earlier_job' };
  const claim = await claimJob(deps, input);
  if (claim.found !== 'run') return claim;

  await endingOnFault(deps, claim.runId, async () => {
    const run = await getRun(db, claim.runId);
    await pinFile(deps, run, async () => {
      const job = await findJob(db, run.jobId);
      return planFor(deps, run.accountId, job?.uniqueKey, job?.mappings);
    });
  });
  return claim;
}

export async function claimJob(deps: Dependencies, input: ImportMappingInput): Promise<Claim> {
  const { importMappingJobId: jobId, options = {} } = parseImportMessage(input);
  const subject = importSubject({ importMappingJobId: jobId, options });
  if (options.dryRun && !input.resume) {
    // An import keeps the options that it began with, but a dry run answers the latest question.
    const abandoned = await liveRun(deps.db, subject);
    if (abandoned && !isDeepStrictEqual(abandoned.options, options)) await deleteRun(deps.db, abandoned.id);
  }
  return claimRun(deps, subject, input, {
    lock: (tx) => lockJob(tx, jobId),
    isRunnable: (job) => (options.dryRun ? job.status === 'pending' : isUnfinished(job)),
    async begin(tx, { accountId, filePath }) {
      const run = await beginRun(tx, subject, { accountId, filePath, options });
      if (!options.dryRun) await setJobState(tx, jobId, 'processing', jobStats(0, new Tally(), run));
      return run;
    },
  });
}

/** Workers take up workflows in any order, yet a correction must not overtake the file that it corrects. */
async function earlierJobIsLoading({ db, client }: Dependencies, subject: Subject): Promise<boolean> {
  if (subject.kind === 'dry_run') return false;
  const job = await findJob(db, subject.id);
  if (!job || !isUnfinished(job) || (await liveRun(db, subject))) return false;
  const neighbours = await unclaimedNeighbours(db, job);
  if (neighbours.length === 0) return false;
  const [own, ...others] = await Promise.all(
    [job.id, ...neighbours].map((id) => client.handle({ kind: 'import', id }).runningSince()),
  );
  return others.some((since) => since && own && since < own);
}
