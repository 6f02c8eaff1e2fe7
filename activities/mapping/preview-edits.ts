import { crc32 } from 'node:zlib';
import type { Transaction } from '../../db/database.js';
import { lastPreviewRow, offerToPreview } from '../../db/reports/preview.js';
import { type Edit, effectOf, fromStored } from '../../rules/changes/stored-values.js';
import { type Mapping, targetName } from '../../rules/plan/plan.js';
import { effectCounter, keyCounter, type Tally } from '../../rules/stats.js';
import type { MatchedRow } from '../../rules/table.js';
import { reportedFriendId } from '../../vocabulary/friend-id.js';
import type { PreviewedChange } from '../../vocabulary/reports.js';
import { MOST_KEYS } from '../../vocabulary/spec.js';

/** Counts what a dry run's edits would do to each target, and keeps those that may be among the first. */
export async function previewEdits(
  tx: Transaction,
  runId: number,
  mappings: Mapping[],
  { edits, rowOf }: { edits: Edit[]; rowOf(friend: string, position: number): number | undefined },
  tally: Tally,
): Promise<void> {
  const lastRow = await lastPreviewRow(tx, runId);
  const changes: PreviewedChange[] = [];
  for (const { friend, values } of edits) {
    mappings.forEach((mapping, index) => {
      const [from = null, to, row] = [friend.values[index], values[index], rowOf(friend.id, index)];
      if (to === undefined || row === undefined) return;
      tally.add(effectCounter(mapping, effectOf(mapping, from, to)));
      tally.add('changes digest', digestOf(`${friend.id} ${index} ${from} ${to}`));
      if (row > lastRow) return;
      changes.push({
        row,
        friend: reportedFriendId(friend.id),
        target: targetName(mapping.target),
        from: fromStored(mapping, from),
        to: fromStored(mapping, to),
      });
    });
  }
  await offerToPreview(tx, runId, changes);
}

/** Summed, so that the order of the chunks makes no difference. A checksum is mixed first, or swaps might cancel out. */
function digestOf(change: string): number {
  return Math.imul(crc32(change), 0x9e3779b1) >>> 10;
}

/** Counts, for each key, the rows in which it found anybody. */
export function countKeys(rows: MatchedRow[], tally: Tally): void {
  for (let slot = 0; slot < MOST_KEYS; slot++) {
    tally.add(keyCounter(slot), rows.filter(({ foundBy }) => (foundBy >> slot) & 1).length);
  }
}
