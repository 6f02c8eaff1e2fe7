import { cancellationSignal } from '@temporalio/activity';
import type { Account } from '../../../db/cms/accounts.js';
import type { Transaction } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { Tally } from '../../../rules/stats.js';
import type { ListedId } from '../../../rules/user-ids.js';
import { insertDetails } from '../db/friend-details.js';
import { insertFriends } from '../db/new-friends.js';
import { listedIds, postponeRows } from '../db/user-ids.js';
import { type Detail, detailOf, type Profiles } from '../rules/details.js';

/** Each valid id, with the first row that holds it. */
export async function firstRows(pages: AsyncIterable<Iterable<ListedId>>): Promise<Map<string, number>> {
  const firstRow = new Map<string, number>();
  for await (const page of pages) {
    for (const { row, text, flaw } of page) {
      if (!flaw) firstRow.set(text, Math.min(row, firstRow.get(text) ?? row));
    }
  }
  return firstRow;
}

/** Gives each row of the chunk its detail, or postpones it. Without `profiles`, every valid id is taken for real. */
export async function addChunk(
  tx: Transaction,
  { run, account, profiles }: { run: Run; account: Account; profiles?: Profiles },
  chunk: number,
): Promise<{ tally: Tally; answered: string[] }> {
  const pages = (): AsyncIterable<Iterable<ListedId>> => listedIds(tx, run.id, chunk, cancellationSignal());
  const firstRow = await firstRows(pages());
  const userIds = [...firstRow.keys()];
  const real = profiles ? userIds.filter((userId) => profiles.get(userId)) : userIds;
  const { added, refused, postponed } = await insertFriends(tx, account, real, profiles);

  const tally = new Tally();
  for await (const page of pages()) {
    const details: Detail[] = [];
    for (const listed of page) {
      const { row, text, flaw } = listed;
      if (!flaw && postponed.has(text)) continue;
      const isAdded = added.has(text) && firstRow.get(text) === row;
      const detail = detailOf(listed, { isAdded, profile: profiles?.get(text), refusal: refused.get(text) });
      tally.add(detail.status);
      details.push(detail);
    }
    await insertDetails(tx, { importId: run.jobId, language: run.options.language }, details);
    tally.add('processed', details.length);
  }
  await postponeRows(tx, { runId: run.id, chunk }, postponed);

  const answered = profiles ? userIds.filter((id) => profiles.has(id) && !postponed.has(id)) : [];
  tally.add('asked', answered.length);
  tally.add('known', answered.filter((id) => profiles?.get(id)).length);
  return { tally, answered };
}
