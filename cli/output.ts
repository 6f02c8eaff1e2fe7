import { diagnose } from '../runtime/diagnose.js';
import { describeError } from '../runtime/errors.js';
import { log } from '../runtime/log.js';
import { asWrongSetting } from '../runtime/refusals.js';
import { WrongCall } from '../vocabulary/faults.js';
import { type Language, type Message, message, publicCode, say } from '../words/index.js';

export const EXIT = { done: 0, failed: 1, wrongCall: 2, held: 3, interrupted: 130 } as const;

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

/** A result that is too long to hold: one JSON array, written a batch at a time. */
export async function* asJsonArray<Batch>(
  batches: AsyncIterable<Batch>,
  itemsOf: (batch: Batch) => unknown[],
): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const batch of batches) {
    const items = itemsOf(batch);
    if (items.length === 0) continue;
    yield separator + JSON.stringify(items).slice(1, -1);
    separator = ',';
  }
  yield ']\n';
}

/** Anything but the result, on standard error. */
export function remark(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Says in one line what went wrong, and gives the exit status. */
export function reportFailure(
  thrown: unknown,
  { json, asLog, language }: { json: boolean; asLog: boolean; language: Language },
): number {
  const setting = asWrongSetting(thrown);
  const fault = faultOf(thrown);
  const error = setting
    ? { code: setting.code, message: setting.message }
    : { code: publicCode(fault.code), message: say(fault, asLog ? 'en' : language), fault };
  if (asLog) log.fatal({ code: error.code }, error.message);
  else remark(error.message);
  if (json) process.stdout.write(`${JSON.stringify({ error })}\n`);
  return setting || thrown instanceof WrongCall ? EXIT.wrongCall : EXIT.failed;
}

function faultOf(error: unknown): Message {
  if (error instanceof WrongCall) return error.fault;
  const diagnosis = diagnose(error);
  if (diagnosis.kind === 'refusal') return diagnosis.error.fault;
  const cause = describeError(error);
  return message(diagnosis.server === 'temporal' ? 'unavailable.temporal' : 'unavailable.command', { cause });
}
