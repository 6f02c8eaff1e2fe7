import { isDeepStrictEqual } from 'node:util';
import { dropStagedRows } from '../../db/chunks/staging.js';
import {
  findJob,
  isUnfinished,
  type Job,
  lockJob,
  setJobState,
  unclaimedNeighbours,
} from '../../db/cms/jobs.js';
import type { Sql } from '../../db/database.js';
import { sentFixes } from '../../db/fixes.js';
import { storedOptions } from '../../db/job-notes.js';
import { betweenChunks } from '../../db/runs/fence.js';
import { type Beginning, getRun, liveRun, markClosed, markFinished } from '../../db/runs/runs.js';
import { hasSpecOf, requireCheck, requireCheckedSpec } from '../../operations/checked.js';
import { planFor } from '../../operations/plan.js';
import { jobStats, Tally } from '../../rules/stats.js';
import { partsOf } from '../../runtime/features.js';
import { isStorageRefusal } from '../../storage/storage.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { parseImportInput } from '../../vocabulary/messages.js';
import { optionsToRun } from '../../vocabulary/options.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { hasClosed } from '../../vocabulary/run-states.js';
import { type ImportMappingInput, importSubject, type Subject } from '../../vocabulary/runs.js';
import type { Claim } from '../../vocabulary/steps.js';
import { claimRun } from '../run/claim.js';
import type { Dependencies } from '../run/dependencies.js';
import { pinFile } from '../run/pin-file.js';
import { moveLineUp } from '../run/waiting.js';

/** Claims the job, checks its mappings against the account, and pins its file. */
export async function loadJob(deps: Dependencies, unparsed: ImportMappingInput): Promise<Claim> {
  const { db } = deps;
  const input = await readInput(db, unparsed);
  const subject = importSubject(input);
  await refuseOutdatedCheck(deps, input);
  if (await earlierJobIsLoading(deps, subject)) return { found: 'earlier_job' };
  const claim = await claimParsed(deps, input);
  if (claim.found !== 'run') return claim;

  const run = await getRun(db, claim.runId);
  await pinFile(deps, run, () =>
    planFor(deps, run.accountId, run.spec?.uniqueKey, run.spec?.mappings, run.beganAt),
  );
  return claim;
}

export async function claimJob(deps: Dependencies, input: ImportMappingInput): Promise<Claim> {
  return claimParsed(deps, await readInput(deps.db, input));
}

/** With the fixes that its start left in Postgres. */
async function readInput(sql: Sql, unparsed: ImportMappingInput): Promise<ImportMappingInput> {
  const input = parseImportInput(unparsed);
  if (!input.sentFixes) return input;
  return {
    ...input,
    options: { ...input.options, ...(await sentFixes(sql, input.importMappingJobId, input.sentFixes)) },
  };
}

async function claimParsed(deps: Dependencies, input: ImportMappingInput): Promise<Claim> {
  const subject = importSubject(input);
  const { replaceable, setsStatus } = RUN_KINDS[subject.kind];
  if (replaceable && !input.resume) await endOtherCheck(deps, input);
  return claimRun(deps, subject, input, {
    lock: (tx) => lockJob(tx, subject.id),
    begin: (tx, job) => beginningOf(deps, tx, job, input),
    async begun(tx, run) {
      if (setsStatus) await setJobState(tx, subject.id, 'processing', jobStats(0, new Tally(), run));
    },
  });
}

/** Settings are resolved here, so that a run means the same on every worker and after every deploy. */
async function beginningOf(
  { settings }: Dependencies,
  sql: Sql,
  job: Job,
  { options: given, check: checkId }: ImportMappingInput,
): Promise<Beginning> {
  const { uniqueKey, mappings, filePath } = job;
  const spec = { uniqueKey, mappings };
  for (const hooks of partsOf('jobs')) await hooks.admit?.(sql, job, { options: given, check: checkId });
  const check = checkId === undefined ? undefined : await requireCheckedSpec(sql, job, checkId, given);
  const options = optionsToRun({
    defaults: { language: settings.MESSAGE_LANGUAGE, duplicates: settings.DUPLICATES },
    job: await storedOptions(sql, job.id),
    run: check?.options,
    given,
  });
  return { spec, filePath, options, fileVersion: check?.fileVersion, plan: check?.plan };
}

/** Before there is a run, so that the job stays pending. */
async function refuseOutdatedCheck(deps: Dependencies, input: ImportMappingInput): Promise<void> {
  if (input.check === undefined || input.resume) return;
  const job = await findJob(deps.db, input.importMappingJobId);
  if (!job) return;
  await requireCheck(deps, job, input.check, input.options).catch((error) => {
    // Without a run to end, a refusal would be tried again for ever.
    throw isStorageRefusal(error)
      ? new WrongCall('check_outdated.unreadable', { job: job.id, code: error.code })
      : error;
  });
}

/** An import keeps what it began with, but a dry run gives way to one with another spec, and then reports nothing. */
async function endOtherCheck(deps: Dependencies, input: ImportMappingInput): Promise<void> {
  const { db } = deps;
  const live = await liveRun(db, importSubject(input));
  const job = live && (await findJob(db, live.jobId));
  if (!live || !job) return;
  const { options } = await beginningOf(deps, db, job, input);
  if (
    !hasClosed(live) &&
    hasSpecOf(live, job) &&
    live.filePath === job.filePath &&
    isDeepStrictEqual(live.options, options)
  )
    return;
  await betweenChunks(db, live.id, async (tx) => {
    if ((await getRun(tx, live.id, { lock: true })).state === 'finished') return;
    await markClosed(tx, live.id, { cancelled: true });
    await markFinished(tx, live.id, { status: job.status, stats: {}, counts: {} });
    await dropStagedRows(tx, live.id);
  });
  await moveLineUp(deps, live);
}

/** Workers take up workflows in any order, yet a correction must not overtake the file that it corrects. */
async function earlierJobIsLoading({ db, client }: Dependencies, subject: Subject): Promise<boolean> {
  if (!RUN_KINDS[subject.kind].writes) return false;
  const job = await findJob(db, subject.id);
  if (!job || !isUnfinished(job) || (await liveRun(db, subject))) return false;
  const neighbours = await unclaimedNeighbours(db, job);
  if (neighbours.length === 0) return false;
  const [own, ...others] = await Promise.all(
    [job.id, ...neighbours].map((id) => client.handle({ ...subject, id }).runningSince()),
  );
  return others.some((since) => since && own && since < own);
}
