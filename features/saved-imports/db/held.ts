// What a held job's row says.

import type { Sql } from '../../../db/database.js';
import type { Validation } from '../../../vocabulary/reports.js';

/** Beside what its check has found, if it had one. */
export async function setHeld(
  sql: Sql,
  jobId: number,
  held: Pick<Validation, 'held' | 'error'>,
): Promise<void> {
  await sql.run(
    `update ${sql.cms('import_mapping_job')} set validation = coalesce(validation, '{}') || $2::jsonb, updated_at = now()
     where id = $1::bigint`,
    [jobId, held],
  );
}
