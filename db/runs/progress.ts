// Where a run stands. Read from Postgres alone, so it needs no worker.

import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { hasClosed } from '../../vocabulary/run-states.js';
import type { Phase, Progress, Waiting } from '../../vocabulary/runs.js';
import { waitsForLockedFriend } from '../chunks/postpone.js';
import { getStaging, needsStaging } from '../chunks/staging.js';
import type { Sql } from '../database.js';
import { latestSetback } from './failures.js';
import type { Run } from './runs.js';
import { readTally } from './tally.js';
import { hasTurn, runAhead } from './turns.js';

export async function waitingOf(sql: Sql, run: Run): Promise<Waiting | undefined> {
  if (run.state === 'paused') return { reason: 'paused' };
  const ahead = (await needsStaging(sql, run.id)) && (await runAhead(sql, run));
  if (ahead) return { reason: RUN_KINDS[ahead.kind].holdsUpAs ?? 'turn', job: ahead.jobId };
  const setback = await latestSetback(sql, run.id);
  if (setback && setback.reason !== 'busy') return setback;
  if (!hasClosed(run) && (await waitsForLockedFriend(sql, run.id))) return { reason: 'lock' };
  return setback;
}

export async function progressOf(sql: Sql, run: Run): Promise<Progress & { waiting?: Waiting }> {
  const staging = await getStaging(sql, run.id);
  const waiting = await waitingOf(sql, run);
  return {
    phase: await phaseOf(sql, run, staging !== undefined),
    total: staging?.total ?? 0,
    processed: (await readTally(sql, run.id)).get('processed'),
    ...(waiting && { waiting }),
  };
}

async function phaseOf(sql: Sql, run: Run, staged: boolean): Promise<Phase> {
  if (hasClosed(run)) return run.state === 'finished' ? 'done' : 'finishing';
  if (run.state === 'paused') return 'paused';
  if (staged) return 'processing';
  return (await hasTurn(sql, run)) ? 'reading' : 'waiting';
}
