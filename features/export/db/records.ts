import type { Sql } from '../../../db/database.js';
import type { IdRange } from '../../../db/newest-first.js';
import { newestFirst } from '../../../db/newest-first.js';
import type { Exported } from '../../../rules/table.js';
import type { ExportRecord } from '../schemas.js';

const COLUMNS = 'id, exported_by as by, exported_at as at, friends, format, chosen';

/** `tag` and `columns` are what the file needs to come back. */
export function recordExport(
  sql: Sql,
  accountId: number,
  { by, friends, format, chosen }: Omit<ExportRecord, 'id' | 'at'>,
  layout?: Pick<Exported, 'tag' | 'columns'>,
): Promise<ExportRecord> {
  const columns = layout?.columns.map(({ heading, target }) => ({ heading, target }));
  return sql.one(
    `insert into friendmap.export (account_id, exported_by, friends, format, chosen, tag, columns)
     values ($1, $2, $3, $4, $5, $6, $7) returning ${COLUMNS}`,
    [accountId, by, friends, format, chosen, layout?.tag, JSON.stringify(columns)],
  );
}

export function listExports(sql: Sql, accountId: number, range: IdRange): Promise<ExportRecord[]> {
  return newestFirst(sql, `select ${COLUMNS} from friendmap.export where account_id = $1`, accountId, range);
}
