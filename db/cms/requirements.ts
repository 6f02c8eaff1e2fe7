// What friendmap's statements need of the CMS. `friendmap doctor` checks it, and examples/grants.sql grants it.
import { DETAIL_STATUSES } from '../../features/friend-import/rules/details.js';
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
}

export function cmsRequirements(use: { writableFields: string[]; friendImport: boolean }): Requirement[] {
  const { writableFields, friendImport } = use;
  const accounts: Requirement = {
    table: 'line_oa',
    columns: {
      id: 'integer',
      organization_id: 'integer',
      line_oa_hash: 'uuid',
      ...(friendImport && { channel_access_token: 'text' }),
    },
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
      ...(friendImport && { organization_id: 'integer', display_name: 'text', picture_url: 'text' }),
      ...Object.fromEntries(writableFields.map((name) => [name, 'text'])),
    },
    update: [...writableFields, 'custom_attribute', 'updated_at'],
    insert: friendImport ? ['line_oa_id', 'organization_id', 'user_id', 'display_name', 'picture_url'] : [],
  };
  return [accounts, friends, ATTRIBUTES, JOBS, ...(friendImport ? [FRIEND_IMPORTS, DETAILS] : [])];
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
  statuses: ['pending', 'processing', 'success', 'partial', 'failed'],
  insert: ['line_oa_id', 'organization_id', 'file_name', 'file_path', 'status', 'unique_key', 'mappings'],
  update: ['status', 'validation', 'stats', 'error_log_path', 'updated_at'],
};

const FRIEND_IMPORTS: Requirement = {
  table: 'line_user_import',
  columns: {
    id: 'integer',
    line_oa_id: 'integer',
    organization_id: 'integer',
    title: 'text',
    file_name: 'text',
    file_path: 'text',
    archive_path: 'text',
    total_records: 'integer',
    total_processed: 'integer',
    process_attempt: 'integer',
    status: 'status',
    summary_stats: 'json',
    note: 'text',
    created_at: 'time',
    updated_at: 'time',
  },
  statuses: ['new', 'processing', 'completed', 'failed'],
  insert: ['line_oa_id', 'organization_id', 'title', 'file_name', 'file_path', 'status'],
  update: [
    'archive_path',
    'total_records',
    'total_processed',
    'process_attempt',
    'status',
    'summary_stats',
    'note',
    'updated_at',
  ],
};

const DETAILS: Requirement = {
  table: 'line_user_import_detail',
  columns: {
    id: 'uuid',
    import_id: 'integer',
    line_user_id: 'text',
    line_user_profile: 'json',
    status: 'status',
    error_message: 'text',
  },
  statuses: DETAIL_STATUSES,
  insert: ['id', 'import_id', 'status', 'line_user_id', 'line_user_profile', 'error_message'],
  delete: true,
};
