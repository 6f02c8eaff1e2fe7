// What Postgres's errors mean here. The names are those of its manual's "PostgreSQL Error Codes".
import pg from 'pg';
import { clip } from '../words/quoting.js';

/** Two characters stand for a whole class. */
const STATES = {
  connection_exception: '08',
  data_exception: '22',
  integrity_constraint_violation: '23',
  invalid_schema_name: '3F000',
  serialization_failure: '40001',
  deadlock_detected: '40P01',
  insufficient_privilege: '42501',
  undefined_table: '42P01',
  with_check_option_violation: '44',
  insufficient_resources: '53',
  program_limit_exceeded: '54',
  lock_not_available: '55P03',
  operator_intervention: '57',
  query_canceled: '57014',
  system_error: '58',
  plpgsql_error: 'P0',
};

type State = keyof typeof STATES;

const CONTENTION: State[] = ['serialization_failure', 'deadlock_detected', 'lock_not_available'];
const OUTAGE: State[] = [
  'connection_exception',
  'insufficient_resources',
  'operator_intervention',
  'system_error',
];
const BAD_VALUE: State[] = [
  'data_exception',
  'integrity_constraint_violation',
  'with_check_option_violation',
  'program_limit_exceeded',
  'plpgsql_error',
];

const LONGEST_DETAIL = 200;

/** Why the database would not write a friend. */
export interface Refusal {
  by: 'constraint' | 'trigger' | 'policy' | 'timeout';
  /** The constraint's name, or the trigger's own words, which may quote the friend. */
  detail?: string;
}

function hasState(error: unknown, states: State[]): boolean {
  return error instanceof pg.DatabaseError && states.some((state) => error.code?.startsWith(STATES[state]));
}

/** Another transaction was in the way; trying again will do. */
export function isContention(error: unknown): boolean {
  return hasState(error, CONTENTION);
}

/** A statement ran into `statement_timeout`, or somebody cancelled it. */
export function isCanceled(error: unknown): boolean {
  return hasState(error, ['query_canceled']);
}

export function isDenied(error: unknown): error is pg.DatabaseError {
  return hasState(error, ['insufficient_privilege']);
}

/** A trigger can raise any SQLSTATE, and then means something of its own by it. */
export function isRaised(error: pg.DatabaseError): boolean {
  return error.routine === 'exec_stmt_raise';
}

/** Undefined unless the error is about some row's values. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (!(error instanceof pg.DatabaseError) || hasState(error, [...CONTENTION, ...OUTAGE])) return undefined;
  if (isRaised(error)) return { by: 'trigger', detail: clip(error.message, LONGEST_DETAIL) };
  // A policy shares its code with a missing grant.
  if (error.routine === 'ExecWithCheckOptions' && hasState(error, ['insufficient_privilege']))
    return { by: 'policy' };
  return hasState(error, BAD_VALUE)
    ? { by: 'constraint', detail: error.constraint ?? error.column }
    : undefined;
}

export function isMissingTable(error: unknown): boolean {
  return hasState(error, ['invalid_schema_name', 'undefined_table']);
}
