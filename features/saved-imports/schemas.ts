// What a saved import and its files look like from outside.

import { z } from 'zod';
import { messageSchema } from '../../vocabulary/message-schema.js';
import { jobOptionsSchema, mappingSchema, uniqueKeySchema } from '../../vocabulary/spec.js';

const count = z.number();
/** What may hold a file. */
export const GUARDS = [
  'unreadable',
  'added_before',
  'same_file',
  'new_status',
  'swapped_columns',
  'too_few_rows',
  'more_errors',
  'fewer_matches',
  'more_overwrites',
] as const;
export type Guard = (typeof GUARDS)[number];
export const guardSchema = z.enum(GUARDS);

const figures = z.object({
  rows: count.describe('Without those that `where` leaves out'),
  matching: count.describe('Rows whose key found a friend'),
  errors: count.describe('Rows with errors'),
  skippedCells: count.optional().describe('Bad cells that were left out of rows that went in'),
  friends: count.describe('Matched friends whose rows were valid'),
  updated: count.describe('Those of them whom it changes'),
  overwritten: z.record(z.string(), count).describe('By target: friends whose value it replaces or clears'),
});

const goodFile = z.object({ jobId: z.number(), fileName: z.string(), at: z.date(), figures });

const file = {
  source: z.enum(['saved', 'upload', 'folder']).describe('`saved` is the job that was saved'),
  outcome: z.enum(['waiting', 'held', 'importing', 'imported', 'undone', 'failed', 'dropped']),
  figures: figures.nullable().describe('As its check found them. Null before that, or if it failed'),
};

export const savedFileSchema = z.object({
  id: z.number(),
  jobId: z.number().nullable().describe('Null while a watched file is being copied'),
  fileName: z.string(),
  arrivedAt: z.date(),
  ...file,
  status: z.string().nullable().describe("Its job's, which is `partial` if anything was skipped"),
  guards: z.array(guardSchema).describe('Those that hold it, or held it'),
});

export const savedJobSchema = z.object({
  name: z.string(),
  ...file,
  by: z.string().nullable().describe('Who sent the file. Null for one from the folder'),
  releasedBy: z.string().nullable(),
  held: z
    .array(z.object({ guard: guardSchema, fault: messageSchema, cause: messageSchema.nullable() }))
    .describe('Why it is held, or was. `cause` says why an unreadable file is so'),
  lastGood: goodFile.nullable().describe('The file that the guards compared it with, if they held it'),
  releasable: z.boolean(),
  addedBefore: z
    .object({ job: z.number().nullable().describe('The job that seems to have added it') })
    .nullable()
    .describe('If it is held so, its release takes `again` or `corrects`'),
  laterJob: z.number().nullable().describe('A later file that has gone in, so that a release takes `force`'),
  until: z.date().nullable().describe('When it will be dropped, if it is held'),
});

export const savedImportSchema = z.object({
  name: z.string(),
  fromJob: z.number(),
  savedBy: z.string().nullable(),
  savedAt: z.date(),
  uniqueKey: uniqueKeySchema.loose(),
  mappings: z.array(mappingSchema.loose()),
  options: jobOptionsSchema.loose(),
  ownValues: z
    .array(z.object({ csvColumn: z.string(), from: z.string(), to: z.string() }))
    .describe("Entries of `values` that give one customer's own value to every row with that text"),
  without: z.array(guardSchema).describe('The guards that are off'),
  folder: z.string().describe('Within the bucket or STORAGE_DIR'),
  watch: z
    .object({
      since: z.date(),
      by: z.string().nullable(),
      lookedAt: z.date().nullable(),
      fault: messageSchema.nullable().describe('Why the last look failed'),
    })
    .nullable(),
  lastGood: goodFile.nullable().describe('The last file that went in and is not undone'),
  heldJobs: z.array(z.number()).describe('Oldest first'),
});

export type Figures = z.infer<typeof figures>;
export type GoodFile = z.infer<typeof goodFile>;
export type SavedFileView = z.infer<typeof savedFileSchema>;
export type SavedJobView = z.infer<typeof savedJobSchema>;
export type SavedImportView = z.infer<typeof savedImportSchema>;

declare module '../../vocabulary/views.js' {
  interface JobAdditions {
    saved: SavedJobView | null;
  }
}
