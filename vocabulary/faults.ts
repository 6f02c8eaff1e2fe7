// A fault is a code with parameters. It gets its words, from `words/`, only where a person will read it.
import { type Code, type Message, message, type Params, publicCode, say } from '../words/index.js';

/** Why a row was skipped. */
export const REASONS = [
  'malformed_row',
  'hidden_row',
  'not_exported',
  'missing_key',
  'no_match',
  'forgotten',
  'ambiguous_match',
  'conflicting_keys',
  'duplicate_key',
  'conflicting_rows',
  'other_row_skipped',
  'missing_id',
  'already_added',
  'same_day',
  'damaged_number',
  'damaged_text',
  'spreadsheet_error',
  'ditto_mark',
  'masked_value',
  'filler_value',
  'invalid_email',
  'invalid_mobile_no',
  'invalid_number',
  'ambiguous_number',
  'invalid_boolean',
  'invalid_date',
  'ambiguous_date',
  'invalid_option',
  'ambiguous_list',
  'too_long',
  'type_conflict',
  'write_rejected',
] as const;
export type Reason = (typeof REASONS)[number];

/** Whether the row has a fault that someone can put right. */
export function isCorrectable(reason: Reason): boolean {
  return reason !== 'no_match' && reason !== 'forgotten';
}

type FaultCode = Extract<Code, Reason | `${Reason}.${string}`>;

/** A skipped row or a refused cell. Returned, never thrown: a million rows may all be faulty. */
export class Fault<C extends FaultCode = FaultCode> implements Message {
  readonly reason: Reason;
  readonly params?: object;

  constructor(
    readonly code: C,
    ...[params]: Params<C>
  ) {
    this.reason = publicCode(code) as Reason;
    this.params = params;
  }
}

export function isFault(value: unknown): value is Fault {
  return value instanceof Fault;
}

/** `code` is for programs, and `fault` for people. */
abstract class CodedError<C extends Code> extends Error {
  readonly code: string;
  readonly fault: Message;

  constructor(code: C, ...params: Params<C>) {
    const fault = message(code, ...params);
    super(say(fault, 'en'));
    this.code = publicCode(code);
    this.fault = fault;
  }
}

/** Ends a job and is never retried. Its words may quote the file, so they stay out of logs and Temporal. */
export class JobError<C extends Code = Code> extends CodedError<C> {
  override name = 'JobError';
}

/** A call that cannot be carried out as asked, and has changed nothing. Its words hold no customer data. */
export class WrongCall<C extends Code = Code> extends CodedError<C> {
  override name = 'WrongCall';
}
