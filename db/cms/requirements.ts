// What friendmap's statements need of the CMS. `friendmap doctor` checks it, and examples/grants.sql grants it.
import type { CmsTable } from '../database.js';

/** The types that can serve for each kind of column, as Postgres names them. The first is the usual one. */
export const COLUMN_TYPES = {
  integer: ['int8', 'int4', 'int2'],
  text: ['text', 'varchar', 'citext'],
  code: ['text', 'varchar', 'citext', 'bpchar'],
  uuid: ['uuid', 'text', 'varchar', 'bpchar'],
  status: ['enum', 'text', 'varchar'],
  time: ['timestamptz', 'timestamp'],
  jsonb: ['jsonb'],
  json: ['jsonb', 'json'],
  list: ['jsonb', 'json', '_text', '_varchar'],
};

type ColumnKind = keyof typeof COLUMN_TYPES;

export interface Requirement {
  table: CmsTable;
  /** All of them are read. */
  columns: Record<string, ColumnKind>;
  /** Those of `columns` that a CMS may lack. */
  optional?: string[];
  statuses?: readonly string[];
  insert?: string[];
  /** A table that is updated has its rows locked too. */
  update?: string[];
  delete?: boolean;
  cureIfAbsent?: string;
}

/** One for each table. `further` are the features'. */
export function cmsRequirements(writableFields: string[], further: Requirement[]): Requirement[] {
  const accounts: Requirement = {
    table: 'line_oa',
    columns: { id: 'integer', organization_id: 'integer', line_oa_hash: 'uuid' },
  };
  const friends: Requirement = {
    table: 'line_user',
    columns: {
      id: 'integer',
      line_oa_id: 'integer',
      user_id: 'code',
      mobile_no: 'code',
      email: 'code',
      custom_attribute: 'jsonb',
      updated_at: 'time',
    },
  };
  const writable: Requirement = {
    table: 'line_user',
    columns: Object.fromEntries(writableFields.map((name) => [name, 'text'])),
    update: [...writableFields, 'custom_attribute', 'updated_at'],
  };
  const needs = new Map<CmsTable, Requirement>();
  for (const need of [accounts, friends, ATTRIBUTES, JOBS, ...further, writable]) {
    const known = needs.get(need.table);
    needs.set(need.table, { ...known, ...need, columns: { ...known?.columns, ...need.columns } });
  }
  return [...needs.values()];
}

const ATTRIBUTES: Requirement = {
  table: 'attribute_definition',
  columns: { line_oa_id: 'integer', key: 'text', label: 'text', data_type: 'status', options: 'list' },
};

const JOBS: Requirement = {
  table: 'import_mapping_job',
  columns: {
    id: 'integer',
    line_oa_id: 'integer',
    organization_id: 'integer',
    file_name: 'text',
    file_path: 'text',
    status: 'status',
    unique_key: 'json',
    mappings: 'json',
    validation: 'jsonb',
    stats: 'jsonb',
    error_log_path: 'text',
    created_at: 'time',
    updated_at: 'time',
  },
  optional: ['error_log_path'],
  cureIfAbsent: 'Run "friendmap migrate --cms", or supply a view of that name in CMS_SCHEMA',
  statuses: ['pending', 'processing', 'success', 'partial', 'failed'],
  insert: ['line_oa_id', 'organization_id', 'file_name', 'file_path', 'status', 'unique_key', 'mappings'],
  update: ['status', 'validation', 'stats', 'error_log_path', 'updated_at'],
};
