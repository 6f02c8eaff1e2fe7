// Says of an error whether trying again can help.
import { isGrpcServiceError } from '@temporalio/client';
import pg from 'pg';
import { isRaised } from '../db/sqlstate.js';
import { scratchRefusal } from '../storage/refusals.js';
import { isStorageRefusal } from '../storage/storage.js';
import { JobError } from '../vocabulary/faults.js';
import { type Server, serverOf } from '../vocabulary/servers.js';
import { describeError } from './errors.js';
import { postgresLoginRefusal } from './refusals.js';

/** Connections, conflicts, resources, locks, cancels and shutdowns, and the disk's I/O. */
const PASSING_SQLSTATE = /^(08|40|53|55006|55P03|57|580)/;
/** It ends the session, but the same work would meet it again. */
const TRANSACTION_TIMEOUT = '25P04';

export type Diagnosis =
  /** Lasts until someone acts. `error` has the code and the cure. Without a server, the fault is the job's own. */
  | { kind: 'refusal'; server?: Server; error: JobError }
  /** Ours, or in the CMS's tables: the same call will fail the same way. */
  | { kind: 'defect'; server?: Server }
  | { kind: 'outage'; server?: Server };

/** An outage can surface as almost any error, so it is the refusals and defects that are named. */
export function diagnose(error: unknown): Diagnosis {
  if (!(error instanceof Error)) return { kind: 'outage' };
  if (error instanceof JobError) {
    return isStorageRefusal(error)
      ? { kind: 'refusal', server: 'storage', error }
      : { kind: 'refusal', error };
  }
  if (isGrpcServiceError(error)) return { kind: 'outage', server: 'temporal' };
  const server = error instanceof pg.DatabaseError ? 'postgres' : serverOf(error);
  const refusal = server === 'postgres' ? postgresRefusal(error) : scratchRefusal(error);
  if (refusal) return { kind: 'refusal', server: server ?? 'storage', error: refusal };
  // As with fetch, whose TypeError holds the network's error.
  if (!server && error.cause) return diagnose(error.cause);
  return { kind: isDefect(error, server) ? 'defect' : 'outage', server };
}

/** Postgres answers, and says no to something that waiting will not change. */
export function isRefusedByPostgres(error: unknown): boolean {
  const { kind, server } = diagnose(error);
  return server === 'postgres' && kind !== 'outage';
}

function isDefect(error: Error, server?: Server): boolean {
  if (error instanceof pg.DatabaseError) {
    if (error.code === TRANSACTION_TIMEOUT) return true;
    // Whatever ends a session, under whichever code a proxy gives it, is no fault of the statement.
    return error.severity !== 'FATAL' && (isRaised(error) || !PASSING_SQLSTATE.test(error.code ?? ''));
  }
  return server !== 'storage' && [TypeError, RangeError, SyntaxError].some((kind) => error instanceof kind);
}

function postgresRefusal(error: Error): JobError | undefined {
  const login = postgresLoginRefusal(error);
  if (login) return new JobError(login.code);
  if (!(error instanceof pg.DatabaseError) || isRaised(error)) return undefined;
  if (error.code === '42501') return new JobError('database_denied', { answer: describeError(error) });
  if (error.code === '25006') return new JobError('database_read_only');
  return error.code === '53100' || error.code === '53400' ? new JobError('database_full') : undefined;
}
