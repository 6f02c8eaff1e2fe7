import { setTimeout as sleep } from 'node:timers/promises';
import type { Sql } from '../../db/database.js';
import { type AgedRun, abandonedJobs, liveRunsByAge } from '../../db/runs/ages.js';
import { progressOf } from '../../db/runs/progress.js';
import { countOverdue } from '../../db/runs/retention.js';
import type { Run } from '../../db/runs/runs.js';
import { runsWithDelayedLog } from '../../db/runs/upkeep.js';
import { pendingJobs } from '../../operations/unfinished.js';
import { commandFor, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { subjectOf, subjectTitle, waitingMessage } from '../../vocabulary/runs.js';
import { say } from '../../words/index.js';
import { type Finding, failure, ok, remark, someOf } from './finding.js';

const MINUTES = { longPause: 24 * 60, stuck: 60, stuckRetrying: 10, pending: 24 * 60 };
/** An old run is watched for this long, since one that has just been resumed is old but not stuck. */
const WATCH_MS = 2000;

export async function checkJobs(sql: Sql, { mayReadCms }: { mayReadCms: boolean }): Promise<Finding[]> {
  const runs = await liveRunsByAge(sql);
  const longPaused = runs.filter(({ state, minutes }) => state === 'paused' && minutes >= MINUTES.longPause);
  const findings = [
    ...longPaused.map((run) => longPause(run, runs)),
    ...(await checkMovement(sql, runs)),
    ...(mayReadCms ? [...(await checkAbandoned(sql)), ...(await checkPending(sql))] : []),
    ...(await checkDelayedLogs(sql)),
    ...(await checkRetention(sql)),
  ];
  return findings.length > 0 ? findings : [ok(`No job is stuck (${runs.length} under way)`)];
}

function title(run: Run): string {
  return `${subjectTitle(subjectOf(run))} of account ${run.accountId}`;
}

function duration({ minutes }: AgedRun): string {
  if (minutes < 120) return `${minutes} minutes`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} hours` : `${Math.floor(minutes / (24 * 60))} days`;
}

function command(verb: string, { kind, jobId }: Run): string {
  return `"${commandFor(verb, kind, jobId)}"`;
}

function longPause(run: AgedRun, all: Run[]): Finding {
  const writes = ({ kind }: Run): boolean => RUN_KINDS[kind].writes;
  const later = all.filter(({ id, accountId }) => accountId === run.accountId && id > run.id);
  const behind = writes(run) ? later.filter(writes).length : 0;
  const what = `${title(run)} has been paused for ${duration(run)}`;
  const cure = `Run ${command('resume', run)} or ${command('cancel', run)}`;
  return behind > 0 ? failure(`${what}, and holds up ${behind} more`, cure) : remark(what, cure);
}

async function checkMovement(sql: Sql, runs: AgedRun[]): Promise<Finding[]> {
  const suspects = [];
  for (const run of runs) {
    if (run.state === 'paused') continue;
    const { waiting, processed } = await progressOf(sql, run);
    if (run.minutes < MINUTES.stuckRetrying && waiting?.reason !== 'result_refused') continue;
    // A run that waits behind another job is not stuck itself.
    if (waiting?.job) continue;
    const isRetrying = waiting && waiting.reason !== 'busy';
    if (isRetrying || run.minutes >= MINUTES.stuck) suspects.push({ run, processed });
  }
  if (suspects.length > 0) await sleep(WATCH_MS);

  const findings = [];
  for (const { run, processed: before } of suspects) {
    const { waiting, processed, total } = await progressOf(sql, run);
    if (processed > before) continue;
    const why = waiting ? ` ${say(waitingMessage(waiting), 'en')}` : '';
    const what = `${title(run)} is stuck at ${processed} of ${total} rows after ${duration(run)}.${why}`;
    const cure =
      waiting?.reason === 'result_refused'
        ? "Postgres's log names what refuses the row. Mend that, or give the row a final status by hand"
        : `See that a worker runs, and read its log. ${command('cancel', run)} ends the job`;
    findings.push(failure(what, cure));
  }
  return findings;
}

async function checkAbandoned(sql: Sql): Promise<Finding[]> {
  const ids = await abandonedJobs(sql);
  if (ids.length === 0) return [];
  const cure = 'Unless the Go worker has them, run "friendmap start JOB" or "friendmap cancel JOB"';
  return [
    remark(`Jobs seem stuck as "processing", though friendmap is not running them: ${someOf(ids)}`, cure),
  ];
}

async function checkPending(sql: Sql): Promise<Finding[]> {
  const old = (await pendingJobs(sql)).filter(({ seconds }) => seconds >= MINUTES.pending * 60);
  const note = (isHeld: boolean, what: string, why: string): Finding[] => {
    const ids = old.filter(({ state }) => (state === 'held') === isHeld).map(({ id }) => id);
    const cure = `${why}. Run "friendmap start JOB" or "friendmap cancel JOB"`;
    return ids.length > 0 ? [remark(`${what} ${someOf(ids)}`, cure)] : [];
  };
  return [
    ...note(
      false,
      'Jobs have been "pending" for over a day:',
      'Nobody has started them, or their message was lost',
    ),
    ...note(true, 'Files have been held for over a day, as jobs', '"friendmap status JOB" says why'),
  ];
}

async function checkDelayedLogs(sql: Sql): Promise<Finding[]> {
  const runs = (await runsWithDelayedLog(sql)).sort((a, b) => a.id - b.id);
  const codes = new Set(runs.map(({ errorLogFault }) => errorLogFault?.code));
  return [...codes].map((code) => {
    const delayed = runs.filter(({ errorLogFault }) => errorLogFault?.code === code);
    const fault = delayed[0]?.errorLogFault?.fault;
    return failure(
      `Error logs could not be stored (${code}), of jobs ${someOf(delayed.map(({ jobId }) => jobId))}`,
      `${fault ? `${say(fault, 'en')} ` : ''}Upkeep tries again`,
    );
  });
}

async function checkRetention(sql: Sql): Promise<Finding[]> {
  const late = Object.entries(await countOverdue(sql)).filter(([, count]) => count > 0);
  if (late.length === 0) return [];
  const counts = late.map(([what, count]) => `${what}: ${count}`).join(', ');
  const cure = 'See that a worker runs, and look for "Could not purge" in its log';
  return [remark(`Customers' data is kept past its 30 days (${counts})`, cure)];
}
