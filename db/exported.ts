import { ID_HEADING, isIdHeading, tagIn } from '../rules/exported/format.js';
import type { Exported } from '../rules/table.js';
import { JobError } from '../vocabulary/faults.js';
import type { Sql } from './database.js';

/** Undefined for a table that is no export. Throws a JobError for one that cannot be read as it went out. */
export async function findExported(
  sql: Sql,
  accountId: number,
  { header, sheet }: { header: string[]; sheet?: string },
): Promise<Exported | undefined> {
  const stamps = header.flatMap((heading, index) => (tagIn(heading) ? index : []));
  const idIndex = header.findIndex(isIdHeading);
  if (stamps.length === 0 && idIndex < 0) return undefined;
  const [stampIndex = -1] = stamps;
  const tag = tagIn(header[stampIndex] ?? '');
  if (!tag || stamps.length > 1) throw new JobError('damaged_export.stamp', { column: ID_HEADING });
  if (idIndex < 0) throw new JobError('damaged_export.ids', { column: ID_HEADING });
  const found = await sql.first<Pick<Exported, 'columns'>>(
    'select columns from friendmap.export where account_id = $1 and tag = $2 limit 1',
    [accountId, tag],
  );
  if (!found) throw new JobError('foreign_export');
  return { tag, columns: found.columns, idIndex, stampIndex, isWorkbook: sheet !== undefined };
}
