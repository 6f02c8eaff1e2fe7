import { z } from 'zod';
import { lenient, requestedBy, resume, rowId } from '../../vocabulary/messages.js';
import { fileOptionsSchema } from '../../vocabulary/spec.js';
import { asked, runFacts, usually, workerSeen } from '../../vocabulary/views.js';
import { LANGUAGES } from '../../words/index.js';

const count = z.number();

const friendStats = z.looseObject({
  total: count,
  insert: count,
  exist: count,
  undefined: count,
  error_format: count,
  new: count.describe('Not reached, as the import stopped'),
});

export const friendImportSummarySchema = z.object({
  id: z.number(),
  title: z.string().nullable(),
  fileName: z.string().nullable(),
  status: z.string().describe('new, processing, completed or failed'),
  stats: usually(friendStats.partial().nullable()),
  note: z.string().nullable(),
  language: z.enum(LANGUAGES).describe("Of the note, and of its rows' messages"),
  ...runFacts,
  createdAt: z.date().nullable(),
});

export const friendImportSchema = friendImportSummarySchema.extend({ workerSeen, asked });

export type FriendImportDetails = z.infer<typeof friendImportSchema>;

export const rejectedRows = z.object({
  items: z.array(
    z.object({
      row: z.number().nullable(),
      text: z.string(),
      status: z.string(),
      message: z.string().nullable(),
    }),
  ),
  next: z.string().nullable(),
});

export const friendImportMessage = z.object({
  lineUserImportId: rowId,
  options: lenient(fileOptionsSchema),
  requestedBy,
});

export const friendImportInput = friendImportMessage.extend({ resume });
