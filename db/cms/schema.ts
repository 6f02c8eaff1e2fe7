// The CMS's tables as friendmap expects them. The three import tables follow the CMS's published description.
// The rest is the least that the description implies: a real CMS has more columns, and may use bigint ids.
import { readFileSync } from 'node:fs';

/** Each after those that it refers to. */
const TABLES = [
  'line_oa',
  'line_user',
  'attribute_definition',
  'import_mapping_job',
  'line_user_import',
  'line_user_import_detail',
  'system_module',
  'system_role_module',
  'organization_module',
  'attribute_changed_event',
] as const;

export function tableSql(table: (typeof TABLES)[number]): string {
  return readFileSync(new URL(`tables/${table}.sql`, import.meta.url), 'utf8');
}

export function cmsSchemaSql(): string {
  return TABLES.map(tableSql).join('\n');
}
