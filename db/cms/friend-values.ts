// Reads and writes the values that a job's mappings target.

import pg from 'pg';
import type { Edit, StoredFriend } from '../../rules/changes/stored-values.js';
import type { Target } from '../../rules/plan/plan.js';
import { textArray } from '../bulk.js';
import type { Transaction } from '../database.js';

export interface FriendScope {
  accountId: number;
  targets: Target[];
}

// The "+ 0" keeps the planner from walking the account's index, as it would for an account it thinks small.
const IN_ACCOUNT = 'friend.line_oa_id + 0 = $1::bigint';

/** SQL for each target's value, in the form `Stored`. */
export function storedValues(targets: Target[]): string[] {
  return targets.map(({ store, name }) =>
    store === 'field' ? pg.escapeIdentifier(name) : `(custom_attribute -> ${pg.escapeLiteral(name)})::text`,
  );
}

/** With `lock`, the friends stay as they were read until the transaction ends. */
export async function readFriends(
  tx: Transaction,
  { accountId, targets }: FriendScope,
  ids: string[],
  lock?: 'skip locked' | 'nowait',
): Promise<StoredFriend[]> {
  const { rows } = await tx.connection.query({
    text: `select ${storedValues(targets)}, jsonb_typeof(custom_attribute), id::text
           from ${tx.cms('line_user')} friend
           where ${IN_ACCOUNT} and friend.id = any($2::bigint[])
           ${lock ? `order by friend.id for no key update ${lock}` : ''}`,
    values: [accountId, `{${ids.join()}}`],
    rowMode: 'array',
  });
  return rows.map((row) => ({ id: row.pop(), container: row.pop(), values: row }));
}

type Column = (type: string, cells: (string | null | undefined)[]) => string;

/** Gives the number of friends written. They must have been read with their lock. */
export function writeFriends(
  tx: Transaction,
  { accountId, targets }: FriendScope,
  edits: Edit[],
): Promise<number> {
  const arrays: Buffer[] = [];
  const column: Column = (type, cells) => `edit.c${arrays.push(textArray(cells))}::${type}`;

  const id = column(
    'bigint',
    edits.map((edit) => edit.friend.id),
  );
  const sets = ['updated_at = now()'];
  targets.forEach(({ store, name }, index) => {
    if (store === 'custom' || edits.every((edit) => edit.values[index] === undefined)) return;
    const finals = edits.map((edit) => (edit.values[index] === undefined ? edit.friend : edit).values[index]);
    sets.push(`${pg.escapeIdentifier(name)} = ${column('text', finals)}`);
  });
  const custom = mergedAttributes(targets, edits, column);
  if (custom) sets.push(`custom_attribute = ${custom}`);

  const unnests = arrays.map((_, index) => `unnest($${index + 2}::text[]) as c${index + 1}`);
  return tx.run(
    `update ${tx.cms('line_user')} friend set ${sets.join()}
     from (select ${unnests.join()}) edit
     where ${IN_ACCOUNT} and friend.id = ${id}`,
    [accountId, ...arrays],
  );
}

/** The merge happens in SQL, so the other keys never pass through JavaScript and keep every digit. */
function mergedAttributes(targets: Target[], edits: Edit[], column: Column): string | undefined {
  const custom = targets.flatMap(({ store, name }, index) =>
    store === 'custom' ? [{ index, name, label: `${JSON.stringify(name)}:` }] : [],
  );
  const patches = edits.map(({ values }) => {
    let members: string | undefined;
    for (const { index, label } of custom) {
      const value = values[index];
      if (value === null) members ??= '';
      else if (value !== undefined) members = members ? `${members},${label}${value}` : label + value;
    }
    return members === undefined ? null : `{${members}}`;
  });
  if (patches.every((patch) => patch === null)) return undefined;

  const patch = column('text', patches);
  let merged = `(coalesce(nullif(friend.custom_attribute, 'null'), '{}') || ${patch}::jsonb)`;
  for (const { index, name } of custom) {
    if (!edits.some(({ values }) => values[index] === null)) continue;
    const removes = column(
      'boolean',
      edits.map(({ values }) => (values[index] === null ? 't' : 'f')),
    );
    merged = `(${merged} - case when ${removes} then array[${pg.escapeLiteral(name)}] else '{}' end)`;
  }
  if (edits.some((edit) => edit.whenEmpty !== undefined)) {
    const empties = edits.map(({ whenEmpty }) => (whenEmpty === undefined ? '{}' : whenEmpty));
    merged = `coalesce(nullif(${merged}, '{}'), ${column('jsonb', empties)})`;
  }
  return `case when ${patch} is null then friend.custom_attribute else ${merged} end`;
}
