import { laterImports } from '../../../db/changes/imports.js';
import { changesOfFriends } from '../../../db/changes/owed.js';
import type { Sql } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { indexesIn, isChanged } from '../../../rules/changes/friend-change.js';
import { targetName } from '../../../rules/plan/plan.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { touchedFriends } from '../db/touched-friends.js';

/** A target that two runs map, with its index among the mappings of each. */
interface Shared {
  name: string;
  ours: number;
  theirs: number;
}

/** Throws if a later job has changed or confirmed a value that undoing these runs would take back. */
export async function refuseIfMappedSince(sql: Sql, runs: Run[]): Promise<void> {
  for (const run of runs) {
    for (const later of await laterImports(sql, run)) {
      const shared = sharedTargets(run, later);
      if (shared.length === 0 || later.undone === 'wholly' || later.hasLiveUndo) continue;
      const [job, targets] = [later.jobId, shared.map(({ name }) => name)];
      if (later.state !== 'finished') throw new WrongCall('later_job.unfinished', { job, targets });
      const clashes = await firstClashes(sql, run, later, shared);
      if (clashes.length > 0) throw new WrongCall('later_job', { job, targets: clashes });
    }
  }
}

function sharedTargets(run: Run, later: Run): Shared[] {
  const mappings = run.plan?.mappings ?? [];
  const indexes = indexesIn(later.plan?.mappings ?? [], mappings);
  return mappings
    .map(({ target }, ours) => ({ name: targetName(target), ours, theirs: indexes[ours] ?? -1 }))
    .filter(({ theirs }) => theirs >= 0);
}

/** The targets for which both runs gave one friend a value. It stops at the first chunk that has any. */
async function firstClashes(sql: Sql, run: Run, later: Run, shared: Shared[]): Promise<string[]> {
  for await (const touched of touchedFriends(sql, later.id)) {
    const changes = await changesOfFriends(sql, [run.id], touched.ids);
    const clashes = shared.filter(({ ours, theirs }) =>
      changes.some((change) => isChanged(change, ours) && touched.has(change.id, theirs)),
    );
    if (clashes.length > 0) return clashes.map(({ name }) => name);
  }
  return [];
}
