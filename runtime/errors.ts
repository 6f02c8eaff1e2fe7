import pg from 'pg';
import { JobError, WrongCall } from '../vocabulary/faults.js';

/** A fault of the installation, told to its operator in English. It names a setting, never the setting's value. */
export class WrongSetting extends Error {
  override name = 'WrongSetting';
  readonly code = 'wrong_setting';
}

/** The SQLSTATE classes whose messages speak of connections, objects and resources, not of values. */
const VALUE_FREE_SQLSTATE = /^(08|25|3F|40|42|53|55|57)/;

/** Says what went wrong without quoting data, which most libraries' messages may do. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown error';
  if (error instanceof WrongCall || error instanceof WrongSetting) return error.message;
  if (error instanceof JobError) return error.fault.code;
  if (error instanceof pg.DatabaseError) {
    // A trigger can put a value into an error of any class, though not into Postgres's own "permission denied".
    const fromTrigger = error.where !== undefined && error.routine !== 'aclcheck_error';
    const safe = VALUE_FREE_SQLSTATE.test(error.code ?? '') && !fromTrigger;
    return `Postgres ${error.code}${safe ? `: ${error.message}` : ''}`;
  }
  const { code, status, address, port, $metadata } = error as Error & {
    code?: unknown;
    status?: unknown;
    address?: string;
    port?: number;
    $metadata?: { httpStatusCode?: number };
  };
  const facts = [error.name, code, status ?? $metadata?.httpStatusCode, address && `${address}:${port}`];
  const described = facts.filter((fact) => fact && typeof fact !== 'object').join(' ');
  return error.cause ? `${described}, from ${describeError(error.cause)}` : described;
}

/** The stack's frames without its message. */
export function errorFrames(error: unknown): string[] {
  if (!(error instanceof Error) || !error.stack) return [];
  const messageEnd = error.stack.indexOf(error.message) + error.message.length;
  const lines = error.stack.slice(messageEnd).split('\n');
  return lines.filter((line) => line.startsWith('    at ')).map((line) => line.trim());
}
