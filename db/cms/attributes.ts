// Creates attributes in the CMS, which needs a grant that is optional.

import type { Attribute } from '../../rules/plan/plan.js';
import type { Sql } from '../database.js';

export const ATTRIBUTE_COLUMNS = ['line_oa_id', 'key', 'label', 'data_type', 'options'];
const INSERTABLE = 8;

/** False too for a view that takes no rows. */
export function mayInsertAttributes(sql: Sql): Promise<boolean> {
  return sql.exists(
    `select from pg_attribute
     join pg_class class on class.oid = attrelid join pg_namespace schema on schema.oid = relnamespace
     where nspname = $1 and relname = 'attribute_definition' and attname = any($2)
       and has_column_privilege(attrelid, attnum, 'insert')
       and pg_relation_is_updatable(attrelid, true) & ${INSERTABLE} <> 0
     having count(*) = cardinality($2)`,
    [sql.cmsSchema, ATTRIBUTE_COLUMNS],
  );
}

/** Through the table's own row type, as a CMS may keep the type as an enum and the options as an array. */
export async function insertAttribute(sql: Sql, accountId: number, attribute: Attribute): Promise<void> {
  const { key, label, dataType, options } = attribute;
  const table = sql.cms('attribute_definition');
  await sql.run(
    `insert into ${table} (${ATTRIBUTE_COLUMNS})
     select ${ATTRIBUTE_COLUMNS} from jsonb_populate_record(null::${table}, $1)`,
    [{ line_oa_id: accountId, key, label, data_type: dataType, options }],
  );
}
