import { saveChangeSet } from '../../db/changes/change-sets.js';
import { pagesOf } from '../../db/chunks/chunks.js';
import { postponeIds } from '../../db/chunks/postpone.js';
import { editFriends, rehearseEdits } from '../../db/cms/friend-edits.js';
import type { Transaction } from '../../db/database.js';
import { readTally } from '../../db/runs/tally.js';
import { applyTo } from '../../rules/changes/stored-values.js';
import { Tally } from '../../rules/stats.js';
import { Fault } from '../../vocabulary/faults.js';
import { previewEdits } from './preview-edits.js';
import type { StagedJob } from './staged-job.js';

/** A last chunk of an `exclusive` list: takes its items from friends whom the file does not name. */
export async function removeFromUnlisted(tx: Transaction, job: StagedJob, chunk: number): Promise<Tally> {
  const { run, reader, writes } = job;
  const { mappings } = reader.plan;
  const [ref, tally] = [{ runId: run.id, chunk }, new Tally()];
  // A file that found nobody is more likely the wrong file than an empty list.
  const before = await readTally(tx, run.id);
  if (['updated', 'unchanged', 'older'].every((outcome) => before.get(outcome) === 0)) return tally;

  const ids: string[] = [];
  for await (const page of pagesOf(tx, run.id, chunk, undefined, ([id]) => String(id))) ids.push(...page);
  const scope = { accountId: run.accountId, targets: mappings.map(({ target }) => target) };
  const { edits, refused, postponed } = await (writes ? editFriends : rehearseEdits)(
    tx,
    scope,
    ids,
    (friend) => {
      const values = mappings.map((mapping, position) => {
        const items = mapping.exclusive ? mapping.value : undefined;
        const to = applyTo({ ...mapping, mode: 'remove' }, friend.values[position] ?? null, items);
        return to instanceof Fault ? undefined : to;
      });
      return values.some((value) => value !== undefined) ? { friend, values } : undefined;
    },
  );

  if (writes) await saveChangeSet(tx, ref, { edits, unchanged: [], given: () => [] });
  else await previewEdits(tx, run.id, mappings, { edits, rowOf: () => chunk }, new Tally());
  await postponeIds(tx, ref, postponed);
  tally.add('removed_from', edits.length);
  tally.add('removal_refused', refused.size);
  return tally;
}
