// Asking about one person, and the answers: who they are, what was changed, and what forgetting them did.

import { z } from 'zod';
import { givenFriendId } from '../../vocabulary/friend-id.js';
import { storable } from '../../vocabulary/spec.js';
import { faultSchema } from '../../vocabulary/views.js';

const count = z.number();
const day = z.iso.date();
const shortText = storable.min(1).max(1000);

const askedKey = z.strictObject({
  field: shortText.describe('mobile_no, email, user_id or custom.<key>'),
  value: shortText,
});

export const whoSchema = z.strictObject({
  friend: givenFriendId.optional(),
  keys: z.array(askedKey).max(20).optional().describe('With or without `friend`'),
});

export const searchSchema = z.strictObject({
  text: shortText.describe("A phone, an email, a LINE user id, a friend's #id, a custom key or a name"),
});

const friend = z.object({
  id: z.string(),
  userId: z.string().nullable(),
  displayName: z.string().nullable(),
  firstname: z.string().nullable(),
  lastname: z.string().nullable(),
  mobileNo: z.string().nullable(),
  email: z.string().nullable(),
});

export const foundSchema = z.object({
  items: z.array(friend).describe('Up to 20'),
  who: whoSchema
    .extend({ friend: z.string().optional() })
    .nullable()
    .describe(
      'What the text stands for if it is no friend of today. Null unless it is a phone, an email or an id',
    ),
  mayBe: z
    .array(z.string())
    .describe('The custom keys that any other text could be. Ask before taking it so'),
});

const historyEntry = z.object({
  job: z.number(),
  kind: z.enum(['import', 'undo']),
  late: z.literal(true).optional().describe('Its row waited for the friend'),
  at: z.date(),
  by: z.string().nullable(),
  fileName: z.string().nullable(),
  target: z.string(),
  label: z.string().nullable().describe("A custom attribute's"),
  from: z.unknown(),
  to: z.unknown(),
  orders: z
    .array(z.object({ id: z.string(), from: z.number(), to: z.number() }))
    .optional()
    .describe('With `per`: the first purchases that made this change, and what each gave before and after'),
});

export const historySchema = z.object({
  friend: friend.nullable().describe('Null once the CMS has deleted the friend'),
  items: z.array(historyEntry).describe('Newest first'),
});

const removed = z.object({
  changes: count.describe('Cells whose old and new values were kept for undo'),
  logRows: count,
  waitingRows: count.optional(),
  mentions: count.describe("Other people's log rows, which stay without the person's key or name"),
  reports: count.describe('Previews, messages, headers and mappings'),
  uploads: count,
  unreadableUploads: count.optional().describe('Release 0.2.0 deleted those too'),
});

const leftFile = z.object({
  kind: z.enum(['cms', 'watched', 'archive']),
  path: z.string().describe('Without a name that names the person'),
  job: z.number().optional(),
  searched: z.boolean().describe('False if it could not be read, so that it only may hold the person'),
});

const left = z.object({
  files: z.array(leftFile),
  friendImports: z.array(z.number()).describe('Those whose details in the CMS list the person'),
  sharedKeys: z.array(z.string()).describe('The fields whose value someone else has too'),
  sharedRows: count.describe("Log rows with such a value, and nothing to show that they are the person's"),
  untraced: z
    .boolean()
    .describe(
      "Without a friend's id their old values cannot be found, nor their rows without a key. Ask with both",
    ),
  expires: day
    .nullable()
    .describe('When the last of `sharedRows`, and of what is `untraced`, is deleted anyway'),
  unsearched: z
    .array(z.object({ kind: z.enum(['rows', 'upload']), job: z.number().optional(), count, expires: day }))
    .describe("Log rows whose keys are damaged, and uploads that cannot be read. They may be anyone's"),
});

export const forgettingSchema = z.object({
  id: z.number(),
  by: z.string().nullable(),
  at: z.date(),
  state: z
    .enum(['running', 'interrupted', 'finished'])
    .describe('An interrupted one is tried again every ten minutes'),
  fault: faultSchema,
  finishedAt: z.date().nullable(),
  removed,
  left: left.nullable().describe('Null until it has finished'),
});

export const forgettingPreviewSchema = z.object({
  friend: friend.nullable(),
  keys: z
    .array(z.object({ field: z.string(), value: z.string(), shared: z.boolean() }))
    .describe('All that would be searched for. `shared` if another friend has it too'),
  changes: count.describe("The friend's cells whose old and new values are kept"),
  isForgotten: z.boolean(),
});

export const allowedSchema = z.object({ wasForgotten: z.boolean() });

export const uploadShape = {
  uploadForgotten: z.boolean().describe('Its upload held a person who has been forgotten, and is deleted'),
};

declare module '../../vocabulary/views.js' {
  interface JobAdditions {
    uploadForgotten: boolean;
  }
}

export type ForgettingPreview = z.infer<typeof forgettingPreviewSchema>;
export type AskedKey = z.infer<typeof askedKey>;
export type Who = z.infer<typeof whoSchema>;
export type Friend = z.infer<typeof friend>;
export type Found = z.infer<typeof foundSchema>;
export type HistoryEntry = z.infer<typeof historyEntry>;
export type History = z.infer<typeof historySchema>;
export type Removed = z.infer<typeof removed>;
export type LeftFile = z.infer<typeof leftFile>;
export type Left = z.infer<typeof left>;
export type Forgetting = z.infer<typeof forgettingSchema>;
