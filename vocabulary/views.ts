// What a job and a friend import look like from outside: in the API, on the page and with --json.

import { z } from 'zod';
import { messageSchema } from '../features/proposal/schemas.js';
import { savedJobSchema } from '../features/saved-imports/schemas.js';
import { LANGUAGES } from '../words/index.js';
import { statsSchema, validationSchema } from './reports.js';
import { RUN_KINDS, type RunKind } from './run-kinds.js';
import { jobOptionsSchema, mappingSchema, uniqueKeySchema } from './spec.js';

const count = z.number();

/** Describes friendmap's shape, and passes on whatever else another program has left in the column. */
function usually<Shape extends z.ZodType>(shape: Shape): z.ZodType<z.infer<Shape>, unknown> {
  return z.union([shape, z.unknown()]) as z.ZodType<z.infer<Shape>, unknown>;
}

const fault = messageSchema.nullable().describe('Why it stopped, as a code with parameters');
const by = z.string().nullable().describe('Who asked for it');
const relatedImport = z.object({ jobId: z.number(), at: z.date() }).nullable();

const progress = z.object({
  kind: z.enum(Object.keys(RUN_KINDS) as RunKind[]),
  phase: z.enum(['queued', 'loading', 'waiting', 'reading', 'processing', 'paused', 'finishing', 'done']),
  total: count,
  processed: count,
  waiting: statsSchema.shape.waiting,
});

const underWay = { progress: progress.nullable().describe('What is under way, or null') };

const workerSeen = z
  .boolean()
  .nullable()
  .describe(
    'Whether a worker has asked for work lately. Null if nothing is under way, or Temporal did not say',
  );

export const jobSummarySchema = z.object({
  id: z.number(),
  fileName: z.string().nullable(),
  status: z.string().describe('pending, processing, success, partial or failed'),
  stats: usually(statsSchema.partial().loose().nullable()),
  ...underWay,
  by,
  fault,
  undo: z.object({
    state: z.enum(['none', 'partial', 'done']),
    until: z.date().nullable().describe('Null if there is nothing that could be undone now'),
    by,
    fault,
  }),
  errorLog: z
    .enum(['none', 'kept', 'delayed', 'gone'])
    .describe("The import's or, before it starts, its check's"),
  saved: savedJobSchema.nullable().describe('Null unless it is a file of a saved import'),
  correctedBy: relatedImport.describe("The later import of this job's error log"),
  createdAt: z.date().nullable(),
  updatedAt: z.date().nullable(),
});

const check = z.object({
  id: z.number().describe('Give it to `start`, to run exactly what was checked'),
  at: z.date(),
  by,
  fault,
  outdated: z.boolean().describe('Another import or undo of this account has written since'),
  earlierImport: relatedImport.describe('Of the same bytes and sheet'),
  sameFileName: relatedImport.describe('Added to the same number, from a file of the same name'),
});

export const jobSchema = jobSummarySchema.extend({
  uniqueKey: usually(uniqueKeySchema.loose()),
  mappings: usually(z.array(mappingSchema.loose())),
  options: usually(jobOptionsSchema.loose()).describe(
    "The import's or, before it starts, those that it would use",
  ),
  validation: usually(validationSchema.partial().loose().nullable()),
  check: check.nullable().describe("Null unless `validation` is that of a pending job's present spec"),
  uploadId: z.string().nullable().describe('Null if the file came from the CMS, or is no longer kept'),
  undoable: z.boolean(),
  queueUnknown: z
    .boolean()
    .describe('Temporal did not answer, so a run may be queued though `progress` is null'),
  workerSeen,
});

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
  ...underWay,
  by,
  fault,
  createdAt: z.date().nullable(),
});

export const friendImportSchema = friendImportSummarySchema.extend({ workerSeen });

export type Activity = z.infer<typeof progress>;
export type Check = z.infer<typeof check>;
export type JobSummary = z.infer<typeof jobSummarySchema>;
export type JobDetails = z.infer<typeof jobSchema>;
export type FriendImportDetails = z.infer<typeof friendImportSchema>;
