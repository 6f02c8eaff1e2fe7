import type { JobErrorCode, Reason } from '../../vocabulary/faults.js';

export type Lookup = Record<string, string | undefined>;

/** The compiler insists on words for each code that friendmap knows. */
export type ReasonWords = Record<Reason, [what: string, cure: string]> &
  Record<string, [string, string] | undefined>;
export type ProblemWords = Record<JobErrorCode | ApiCode, string> & Lookup;

type ApiCode =
  | 'internal_error'
  | 'unavailable'
  | 'upload_too_large'
  | 'upload_incomplete'
  | 'upload_not_found'
  | 'job_not_found'
  | 'job_started'
  | 'job_unfinished'
  | 'check_running'
  | 'options_differ'
  | 'not_running'
  | 'not_undoable'
  | 'undo_expired'
  | 'later_job'
  | 'invalid_input'
  | 'no_ids'
  | 'cancelled';

/** Thai and English group digits alike. */
export function n(count: number | undefined): string {
  return (count ?? 0).toLocaleString('en');
}

export function moment(locale: string, iso: string): string {
  return new Date(iso).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}
