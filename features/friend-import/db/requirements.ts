import type { Requirement } from '../../../db/cms/requirements.js';
import { DETAIL_STATUSES } from '../kind.js';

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

export const FRIEND_IMPORT_NEEDS: Requirement[] = [
  { table: 'line_oa', columns: { channel_access_token: 'text' } },
  {
    table: 'line_user',
    columns: { organization_id: 'integer', display_name: 'text', picture_url: 'text' },
    insert: ['line_oa_id', 'organization_id', 'user_id', 'display_name', 'picture_url'],
  },
  ...[FRIEND_IMPORTS, DETAILS].map((need) => ({
    ...need,
    cureIfAbsent:
      'Run "friendmap migrate --cms", supply a view of that name in CMS_SCHEMA, or turn the friend import off with an empty FRIEND_IMPORT_QUEUE',
  })),
];
