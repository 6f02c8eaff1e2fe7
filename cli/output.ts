import { pipeline } from 'node:stream/promises';
import { diagnose } from '../runtime/diagnose.js';
import { describeError } from '../runtime/errors.js';
import { log } from '../runtime/log.js';
import { asWrongSetting } from '../runtime/refusals.js';
import { WrongCall } from '../vocabulary/faults.js';
import { type Language, type Message, message, publicCode, say } from '../words/index.js';
import { printable, printableStream } from './printable.js';

export const EXIT = { done: 0, failed: 1, wrongCall: 2, held: 3, interrupted: 130 } as const;

/** Each text makes exactly one line, whatever it holds. */
function asLines(lines: string[]): string {
  return `${lines.map(printable).join('\n')}\n`;
}

/** All that a command prints goes through this or `remark`. */
export class Output {
  constructor(readonly json: boolean) {}

  /** The command's one result, on standard output. */
  result(value: unknown, lines: string[]): void {
    process.stdout.write(asLines(this.json ? [JSON.stringify(value)] : lines));
  }

  /** A long result: CSV, or JSON with `--json`. A pipe or a file gets its exact bytes. */
  stream(chunks: AsyncIterable<string | Uint8Array>): Promise<void> {
    const shown = process.stdout.isTTY ? printableStream(chunks, { isCsv: !this.json }) : chunks;
    return pipeline(shown, process.stdout, { end: false });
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
export function remark(...lines: string[]): void {
  process.stderr.write(asLines(lines));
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
  if (json) new Output(json).result({ error }, []);
  return setting || thrown instanceof WrongCall ? EXIT.wrongCall : EXIT.failed;
}

function faultOf(error: unknown): Message {
  if (error instanceof WrongCall) return error.fault;
  const diagnosis = diagnose(error);
  if (diagnosis.kind === 'refusal') return diagnosis.error.fault;
  const cause = describeError(error);
  return message(diagnosis.server === 'temporal' ? 'unavailable.temporal' : 'unavailable.command', { cause });
}
