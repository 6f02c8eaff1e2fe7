// Keeps a forgotten person's rows from being written, or copied into an error log.

import type { Sql } from '../../db/database.js';
import { readForgotten } from '../../db/forgotten.js';
import { createColumnFinder } from '../../rules/people/columns.js';
import { KeyReader } from '../../rules/people/keys.js';
import { keysOf, targetName } from '../../rules/plan/plan.js';
import { BUILT_IN_KEYS } from '../../rules/plan/targets.js';
import type { RowReader } from '../../rules/rows/row-reader.js';
import type { MatchedRow } from '../../rules/table.js';

/** Gives the row itself, or the row as nobody's. */
export type Screen = (row: MatchedRow) => MatchedRow;

/** Undefined if the account has forgotten nobody. */
export async function loadScreen(
  sql: Sql,
  accountId: number,
  reader: RowReader,
): Promise<Screen | undefined> {
  const forgotten = await readForgotten(sql, accountId);
  if (!forgotten) return undefined;
  const { friends, hasKey } = forgotten;
  const { plan, layout } = reader;
  const keys = new KeyReader(plan.locale);
  const customKeys = [...keysOf(plan), ...plan.mappings.filter(({ kind }) => kind === 'text')].flatMap(
    ({ target }) => (target.store === 'custom' ? targetName(target) : []),
  );
  const columns = createColumnFinder({ own: [plan], customKeys })(layout.header);

  function isForgotten(row: MatchedRow): boolean {
    if (row.friend !== undefined) return friends.has(row.friend);
    if (row.outcome !== 'several' && row.candidates?.some((id) => friends.has(id))) return true;
    // A shifted row may have any cell in any column.
    const anywhere = reader.isMalformed(row)
      ? row.cells.flatMap((_, index) => BUILT_IN_KEYS.map((field) => ({ index, field })))
      : [];
    const places = [...columns, ...anywhere];
    return places.some(({ index, field }) => keys.readLeniently(field, row.cells[index]).some(hasKey));
  }

  return (row) =>
    row.outcome !== 'doubt' && isForgotten(row)
      ? { ...row, outcome: 'forgotten', friend: undefined, candidates: undefined }
      : row;
}
