// A stored log's messages are in its job's language. A note keeps their codes, so that they can be said in the other.

import { type Explanation, rowMessage, type SkippedRow } from '../../rules/rows/skipped-row.js';
import type { Reason } from '../../vocabulary/faults.js';
import { MALFORMED_MARK } from '../../vocabulary/log.js';
import { isCode, type Language, type Message, message, publicCode } from '../../words/index.js';
import { LABELS } from '../../words/labels/index.js';
import type { NotesFormat } from './notes.js';

/** `column` is -1 for a sentence about the whole row. */
type Sentence = [column: number, code: string, params?: object];

const NOTE = /(?:^| )e=(\S+)/;

/** Text may be a cell or a friend's name, which a note must not hide from a forgetting. */
function hasText(params: unknown): boolean {
  return typeof params === 'string' || (params instanceof Object && Object.values(params).some(hasText));
}

/** With a space before it, or empty where the row's reason and its faulty cell say it all. */
export function messageNote({ problems, more, wentIn }: Explanation): string {
  const sentences = problems.map(
    ({ column = -1, code, params }): Sentence =>
      hasText(params) ? [column, publicCode(code)] : params ? [column, code, params] : [column, code],
  );
  if (more) sentences.push([-1, 'more_faults', { count: more }]);
  if (wentIn) sentences.push([-1, 'rest_went_in']);
  const [[, code = '', params] = [], ...others] = sentences;
  return others.length > 0 || params || code.includes('.') ? ` e=${JSON.stringify(sentences)}` : '';
}

/** A sentence that needs text which the note lacks gives way to the short words for its reason. */
export function reworded(row: SkippedRow, header: string[], format: NotesFormat, language: Language): string {
  const [, noted] = NOTE.exec(row.notes) ?? [];
  // Only a log from before these notes has several faulty cells and none.
  const [first = -1, ...others] = noted ? [] : format.read(row.notes).faulty;
  const sentences: Sentence[] = noted ? JSON.parse(noted) : [[first, row.reason]];
  const problems = sentences.flatMap(([column, code, params]) => {
    const said = messageOf(code, params);
    return said ? { ...said, column: column < 0 ? undefined : column } : [];
  });
  return rowMessage({ ...row, message: { problems, more: others.length } }, header, language);
}

function messageOf(code: string, params: object | undefined): Message | undefined {
  const reason = publicCode(code);
  if (reason === 'malformed_row') return message('malformed_row.marked', { mark: MALFORMED_MARK });
  const isReason = reason in LABELS.en.reasons;
  if (isCode(code) && (params || code !== reason || !isReason)) return { code, params };
  return isReason ? message('in_short', { reason: reason as Reason }) : undefined;
}
