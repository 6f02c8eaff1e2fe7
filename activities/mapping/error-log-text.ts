import type { Transaction } from '../../db/database.js';
import { skippedLines, upgradeSkipped } from '../../db/reports/skipped.js';
import { upgradeLines } from '../../files/error-log/format-1.js';
import { errorLogHeader } from '../../files/error-log/write.js';

/** The whole of a closed run's error log, in parts. */
export async function* errorLogText(
  tx: Transaction,
  runId: number,
  header: string[],
): AsyncGenerator<string> {
  await upgradeSkipped(tx, runId, (lines) => upgradeLines(lines, header));
  yield errorLogHeader(header);
  yield* skippedLines(tx, runId);
}
