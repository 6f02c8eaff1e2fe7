// The transactions that keep a run's writers and its closing apart.
import type { Database, Transaction } from '../database.js';
import { isContention } from '../sqlstate.js';
import { markClosed, type RunError } from './runs.js';

/** How long a pause or a cancel waits for the chunks in hand. */
export const CHUNK_GRACE_MS = 10_000;

export function sessionName(runId: number): string {
  return `friendmap run ${runId}`;
}

/** Ends the run's sessions, where `$1` is their name. */
const END_SESSIONS = `select pg_terminate_backend(pid) from pg_stat_activity
  where application_name = $1 and usename = current_user and datname = current_database()`;

/** Gives 'busy', with nothing done, if a lock was not to be had at once. */
export async function briefly<T>(
  db: Database,
  runId: number,
  work: (tx: Transaction) => Promise<T>,
): Promise<T | 'busy'> {
  const settings = {
    'app.skip_triggers': 'true',
    // Below Postgres's deadlock_timeout, so that in a deadlock with the CMS it is friendmap that gives way.
    lock_timeout: '500ms',
    // Writes to friends have a limit of their own, and are split. Anything else would time out again on every try.
    statement_timeout: '0',
    application_name: sessionName(runId),
  };
  try {
    return await db.transaction(work, { settings });
  } catch (error) {
    if (!isContention(error)) throw error;
    await endFrozenSessions(db, runId);
    return 'busy';
  }
}

/**
 * A worker that froze halfway through sending or receiving is not idle, so no timeout frees its locks. One that is
 * copying a file looks just the same, so only the attempt that replaces it may ask for `evenCopying`.
 */
export async function endFrozenSessions(
  db: Database,
  runId: number,
  { evenCopying = false } = {},
): Promise<void> {
  await db.run(
    `${END_SESSIONS} and wait_event_type = 'Client' and state_change < now() - interval '10 seconds'
       and ($2 or query not like 'copy pg_temp.%')`,
    [sessionName(runId), evenCopying],
  );
}

/** Rolls back whatever the run has in hand, such as a chunk that is stuck in a trigger. */
export async function endSessions(db: Database, runId: number): Promise<void> {
  await db.run(END_SESSIONS, [sessionName(runId)]);
}

/** Runs `work` only if the run is open, and keeps it open until the commit. */
export function whileOpen<T>(
  db: Database,
  runId: number,
  work: (tx: Transaction) => Promise<T>,
): Promise<T | 'busy' | 'closed'> {
  return briefly(db, runId, async (tx) => {
    const text = `select from friendmap.run where id = $1 and state = 'open' for share`;
    return (await tx.exists(text, [runId])) ? work(tx) : 'closed';
  });
}

/** For a change to the run's own row, which has to wait for the chunks in hand. */
export async function betweenChunks(
  db: Database,
  runId: number,
  work: (tx: Transaction) => Promise<unknown>,
): Promise<void> {
  const patientUntil = Date.now() + CHUNK_GRACE_MS;
  while ((await briefly(db, runId, work)) === 'busy') {
    if (Date.now() > patientUntil) await endSessions(db, runId);
  }
}

/** After this, no attempt on any worker changes another friend. The first reason given stands. */
export function closeRun(
  db: Database,
  runId: number,
  stop: { cancelled?: boolean; error?: RunError },
): Promise<void> {
  return betweenChunks(db, runId, (tx) => markClosed(tx, runId, stop));
}
