// What Postgres's errors mean here. The names are those of its manual's "PostgreSQL Error Codes".
import pg from 'pg';
import { clip } from '../words/quoting.js';

/** SQLSTATEs by name. Two characters stand for a whole class. */
type States = Record<string, string>;

const CONTENTION = {
  serialization_failure: '40001',
  deadlock_detected: '40P01',
  lock_not_available: '55P03',
};
const OUTAGE = {
  connection_exception: '08',
  insufficient_resources: '53',
  operator_intervention: '57',
  system_error: '58',
};
const BAD_VALUE = {
  data_exception: '22',
  integrity_constraint_violation: '23',
  with_check_option_violation: '44',
  program_limit_exceeded: '54',
  plpgsql_error: 'P0',
};

const LONGEST_DETAIL = 200;

/** Why the database would not write a friend. */
export interface Refusal {
  by: 'constraint' | 'trigger' | 'policy' | 'timeout';
  /** The constraint's name, or the trigger's own words, which may quote the friend. */
  detail?: string;
}

function hasState(error: unknown, states: States): boolean {
  return (
    error instanceof pg.DatabaseError && Object.values(states).some((code) => error.code?.startsWith(code))
  );
}

/** Another transaction was in the way; trying again will do. */
export function isContention(error: unknown): boolean {
  return hasState(error, CONTENTION);
}

/** A statement ran into `statement_timeout`, or somebody cancelled it. */
export function isCanceled(error: unknown): boolean {
  return hasState(error, { query_canceled: '57014' });
}

export function isDenied(error: unknown): error is pg.DatabaseError {
  return hasState(error, { insufficient_privilege: '42501' });
}

/** A trigger can raise any SQLSTATE, and then means something of its own by it. */
export function isRaised(error: pg.DatabaseError): boolean {
  return error.routine === 'exec_stmt_raise';
}

/** Undefined unless the error is about some row's values. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (!(error instanceof pg.DatabaseError) || hasState(error, { ...CONTENTION, ...OUTAGE })) return undefined;
  if (isRaised(error)) return { by: 'trigger', detail: clip(error.message, LONGEST_DETAIL) };
  if (hasState(error, BAD_VALUE)) return { by: 'constraint', detail: error.constraint ?? error.column };
  // A policy shares its code with a missing grant.
  return error.routine === 'ExecWithCheckOptions' && isDenied(error) ? { by: 'policy' } : undefined;
}

export function isMissingTable(error: unknown): boolean {
  return hasState(error, { invalid_schema_name: '3F000', undefined_table: '42P01' });
}
