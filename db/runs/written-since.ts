import { kindsWhere, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Sql } from '../database.js';
import type { Run } from './runs.js';

/** Whether a run of the account that changed friends was at work after this one began. */
export function writtenSince(sql: Sql, { id, accountId }: Run): Promise<boolean> {
  const kinds = kindsWhere(({ writes }) => writes);
  return sql.exists(
    `select from friendmap.run
     where account_id = $1 and kind = any($3)
       and coalesce(finished_at, 'infinity') > (select began_at from friendmap.run where id = $2)
       and exists (select from friendmap.tally where run_id = run.id and name = any($4))
     limit 1`,
    [accountId, id, kinds, kinds.flatMap((kind) => RUN_KINDS[kind].wroteCounters ?? [])],
  );
}
