import type { CmsTable, Sql } from '../database.js';

export interface Column {
  name: string;
  type: string;
  isText: boolean;
  maxLength: number | null;
}

/** Empty if the table or view is not there, or if this role has no right on it. */
export function cmsColumns(sql: Sql, table: CmsTable): Promise<Column[]> {
  return sql.rows(
    `select column_name as name, udt_name as type, udt_name in ('text', 'varchar', 'citext') as "isText",
       character_maximum_length as "maxLength"
     from information_schema.columns where table_schema = $1 and table_name = $2`,
    [sql.cmsSchema, table],
  );
}
