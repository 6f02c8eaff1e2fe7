// The friends to whom an import gave a value, whether that changed anything or not.

import { unpackConfirmations } from '../../../db/changes/change-sets.js';
import { changesInSets } from '../../../db/changes/owed.js';
import type { Sql } from '../../../db/database.js';
import { isChanged } from '../../../rules/changes/friend-change.js';

export interface Touched {
  ids: string[];
  /** Whether the import gave this friend a value by its mapping at `index`. */
  has(id: string, index: number): boolean;
}

/** A change set at a time. Changes that are undone do not count. */
export async function* touchedFriends(sql: Sql, runId: number): AsyncGenerator<Touched> {
  for (let after = -1; ; ) {
    const set = await sql.first<{ chunk: number; confirmed: string }>(
      'select chunk, confirmed from friendmap.change_set where run_id = $1 and chunk > $2 order by chunk limit 1',
      [runId, after],
    );
    if (!set) return;
    after = set.chunk;
    const owed = await changesInSets(sql, [{ runId, chunk: set.chunk }]);
    const changes = new Map(owed.map((change) => [change.id, change]));
    const confirmed = unpackConfirmations(set.confirmed);
    yield {
      ids: [...changes.keys(), ...confirmed.keys()],
      has(id, index) {
        const [change, indexes] = [changes.get(id), confirmed.get(id)];
        if (change && isChanged(change, index)) return true;
        return indexes !== undefined && (indexes.length === 0 || indexes.includes(index));
      },
    };
  }
}
