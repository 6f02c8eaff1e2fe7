// What a chunk of late rows does beyond an import's: it keeps to their law, and takes its rows out of the wait.

import type { ChunkInHand, LateRules } from '../../../activities/mapping/staged-job.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import type { Decide } from '../../../db/cms/friend-edits.js';
import type { Run } from '../../../db/runs/runs.js';
import { addToTally } from '../../../db/runs/tally.js';
import type { Stored } from '../../../rules/changes/stored-values.js';
import type { Mapping } from '../../../rules/plan/plan.js';
import { targetName } from '../../../rules/plan/plan.js';
import type { Asked } from '../../../rules/rows/combiners.js';
import { Tally } from '../../../rules/stats.js';
import { noteEvent } from '../db/catch-ups.js';
import { decidedLater, touchesOf } from '../db/late-runs.js';
import { takeFromSets, waitsWithAll } from '../db/sets.js';
import type { Wait } from '../db/waits.js';
import { countLate, publishLate } from '../db/waits.js';
import { afterLaterImport, keepingOwn, ownValue, withoutItems } from '../rules/late-values.js';

export function lateRules(
  { settings }: Dependencies,
  holder: Run,
  wait: Wait,
  laterLists: Mapping[],
): LateRules {
  return {
    decider: (chunk, ids) => deciderFor(chunk, wait, laterLists, ids),

    async record({ tx, rows, requests }, { postponed }) {
      const [done, counts] = [[] as number[], { updated: 0, skipped: 0 }];
      for await (const page of rows.pages()) {
        for (const { outcome, friend = '', marks } of page) {
          const objection = requests.get(friend)?.objection;
          const isInDoubt =
            objection?.to === 'row'
              ? objection.doubt
              : objection?.to === 'all' && objection.fault.reason === 'no_match';
          if (outcome !== 'forgotten' && (outcome !== 'one' || isInDoubt || postponed.has(friend))) continue;
          done.push(marks?.waitingId ?? 0);
          counts[outcome === 'one' && !objection ? 'updated' : 'skipped']++;
        }
      }
      if (done.length === 0) return;
      // Two attempts at one catch-up may have staged the same row, and only the first may write it.
      if (!(await waitsWithAll(tx, wait.runId, done)))
        throw new Error('Another attempt has written these late rows');
      await takeFromSets(tx, done, wait.runId);
      await countLate(tx, wait.runId, counts);

      const tally = new Tally();
      tally.add('updated', counts.updated);
      if (holder.kind === 'catch_up') await addToTally(tx, holder.id, 0, tally);
      const job = await publishLate(tx, wait.runId);
      if (job && counts.updated > 0 && settings.WEBHOOK_URL)
        await noteEvent(
          tx,
          { jobId: wait.jobId, duringRun: holder.id },
          { id: wait.jobId, lineOaId: holder.accountId, ...job },
        );
    },
  };
}

async function deciderFor(
  { tx, run, reader, requests }: ChunkInHand,
  wait: Wait,
  laterLists: Mapping[],
  ids: string[],
): Promise<Decide> {
  const { mappings } = reader.plan;
  const positions = new Map(mappings.map(({ target }, position) => [targetName(target), position]));
  /** Passes what the friend's rows ask of a target through `limit`. */
  function narrow(friend: string, target: string, limit: (asked: Asked, mapping: Mapping) => Asked): void {
    const position = positions.get(target) ?? -1;
    const [request, mapping] = [requests.get(friend), mappings[position]];
    if (request && mapping) request.asked[position] = limit(request.asked[position], mapping);
  }

  const earlier = new Map<string, { from: Stored; to: Stored }[]>();
  for (const { friend, rank, mapping: other, change } of await touchesOf(tx, wait, run.accountId, ids)) {
    const target = targetName(other.target);
    if (rank > wait.runId)
      narrow(friend, target, (asked, mapping) => afterLaterImport(mapping, asked, other));
    else if (rank < wait.runId && change)
      earlier.set(`${friend} ${target}`, [...(earlier.get(`${friend} ${target}`) ?? []), change]);
  }
  for (const { target, value } of laterLists)
    for (const id of ids)
      narrow(id, targetName(target), (asked, { mode }) =>
        mode === 'remove' ? asked : withoutItems(asked, value as string[]),
      );
  for (const { friend, target, ids: decided } of await decidedLater(tx, wait, ids)) {
    narrow(friend, target, (asked, { mode }) => (mode === 'add' ? asked : undefined));
    requests.get(friend)?.leavePurchases(positions.get(target) ?? -1, decided);
  }

  return (friend) => {
    const edit = requests.decide(friend);
    const values = mappings.map((mapping, position) => {
      const stored = friend.values[position] ?? null;
      const own = ownValue(mapping, stored, earlier.get(`${friend.id} ${targetName(mapping.target)}`) ?? []);
      return keepingOwn(mapping, own, stored, edit?.values[position]);
    });
    return values.some((value) => value !== undefined) ? { friend, values } : undefined;
  };
}
