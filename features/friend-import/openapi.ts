import { endOfRun } from '../../api/openapi/parts.js';
import { friendImportSchema, friendImportSummarySchema, rejectedRows } from './schemas.js';

const { stats } = friendImportSummarySchema.shape;

export const schemas = {
  FriendImport: friendImportSchema,
  FriendImportSummary: friendImportSummarySchema,
  FriendImportStats: stats,
  RejectedRows: rejectedRows,
};

export const webhooks = {
  'friend_import.finished': { summary: 'A friend import has ended', data: endOfRun(stats) },
};
