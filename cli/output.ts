import { isGrpcServiceError } from '@temporalio/client';
import { describeError } from '../runtime/errors.js';
import { log } from '../runtime/log.js';
import { asWrongSetting } from '../runtime/refusals.js';
import { JobError, WrongCall } from '../vocabulary/faults.js';

export const EXIT = { done: 0, failed: 1, wrongCall: 2, interrupted: 130 } as const;

/** A file's names and cells reach the terminal, and must not act on it. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ');
}

export class Output {
  constructor(readonly json: boolean) {}

  /** The command's one result, on standard output. */
  result(value: unknown, text: string): void {
    process.stdout.write(`${this.json ? JSON.stringify(value) : printable(text)}\n`);
  }
}

/** Anything but the result, on standard error. */
export function remark(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Says in one line what went wrong, and gives the exit status. */
export function reportFailure(thrown: unknown, { json, asLog }: { json: boolean; asLog: boolean }): number {
  const error = asWrongSetting(thrown) ?? thrown;
  const known = error instanceof WrongCall || error instanceof JobError;
  const { code, message } = known ? error : { code: 'unavailable', message: unexpected(error) };
  if (asLog) log.fatal({ code }, message);
  else remark(message);
  if (json) process.stdout.write(`${JSON.stringify({ error: { code, message } })}\n`);
  return error instanceof WrongCall ? EXIT.wrongCall : EXIT.failed;
}

function unexpected(error: unknown): string {
  const fromTemporal = isGrpcServiceError(error) || isGrpcServiceError((error as Error | undefined)?.cause);
  const what = fromTemporal ? 'Temporal (TEMPORAL_ADDRESS) did not take the call' : 'That did not work';
  return `${what}: ${describeError(error)}. "friendmap doctor" checks each server.`;
}
