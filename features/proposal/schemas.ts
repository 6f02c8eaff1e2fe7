// What a sample of a file shows before any job is made: a proposed spec, and how a spec fares on the sample.

import { z } from 'zod';
import { shownCells } from '../../api/schemas.js';
import { messageSchema } from '../../vocabulary/message-schema.js';
import { validationSchema } from '../../vocabulary/reports.js';
import { jobOptionsSchema, keySchema, mappingSchema, uniqueKeySchema } from '../../vocabulary/spec.js';

const reach = {
  found: z.number().describe('Sampled rows in which a friend was found'),
  share: z.number().describe('Of the sampled rows, from 0 to 1'),
};

const answer = z.object({
  label: messageSchema,
  mapping: mappingSchema.omit({ csvColumn: true, value: true, target: true }).optional(),
  options: jobOptionsSchema.optional(),
});

const question = z.object({
  code: z.enum([
    'order_statuses',
    'repeated_orders',
    'all_or_new',
    'newest_row',
    'two_digit_years',
    'signed_numbers',
    'list_separators',
    'several_rows',
  ]),
  csvColumn: z.string(),
  target: z.string(),
  alsoTargets: z.array(z.string()).optional().describe('Their mappings get the same answer'),
  ask: messageSchema,
  several: z
    .literal(true)
    .optional()
    .describe('Several answers may be given. Their `where` values join in one condition'),
  answers: z.array(answer).describe("Each gives options for this target's mapping, or for the job"),
});

const figure = z.object({
  figure: z.enum(['total', 'count', 'last']),
  csvColumn: z.string(),
  combine: z.enum(['sum', 'count', 'max']),
  per: z.array(z.string()).optional(),
});

const orders = z.object({
  order: z.string().optional().describe('The column of order numbers'),
  item: z.string().optional().describe("The column that tells an order's items apart"),
  figures: z
    .array(figure)
    .describe('Total spent, number of orders and last order, as mappings that lack a target'),
});

const sampleCell = z.object({
  row: z.number(),
  cell: z.string(),
  value: z.unknown().optional().describe('As it will be stored; null clears, and none keeps'),
  fault: messageSchema.optional(),
});

export const reviewSchema = z.object({
  sampled: z.number().describe("How many of the file's first rows were looked at"),
  ...reach,
  keys: z.array(keySchema.extend(reach)),
  samples: z.array(
    z.object({
      target: z.string(),
      cells: z.array(sampleCell).describe("The column's first few values, and its first few faulty ones"),
      values: mappingSchema.shape.values.describe('Replacements that would mend faulty cells'),
    }),
  ),
  statuses: validationSchema.shape.reading.shape.statuses
    .unwrap()
    .describe('What the status columns say, and those under `where`'),
  orders: orders.optional().describe('For a file of orders'),
  questions: z.array(question).describe('What only the user can know'),
});

export const fixFaultSchema = z.object({ row: z.number(), csvColumn: z.string(), fault: messageSchema });

const proposalSchema = z.object({
  uniqueKey: uniqueKeySchema.nullable(),
  mappings: z.array(mappingSchema),
  options: jobOptionsSchema,
  source: z.enum(['column_names', 'earlier_job', 'corrected_job', 'export']),
  reasons: z.array(messageSchema),
});

export type Answer = z.infer<typeof answer>;
export type Question = z.infer<typeof question>;
export type Figure = z.infer<typeof figure>;
export type Orders = z.infer<typeof orders>;
export type SampleCell = z.infer<typeof sampleCell>;
export type FixFault = z.infer<typeof fixFaultSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type Proposal = z.infer<typeof proposalSchema>;

export const preview = z.object({
  fileName: z.string(),
  format: z.enum(['csv', 'xlsx']),
  sheets: z.array(z.string()),
  sheet: z.string().optional(),
  top: z
    .array(z.object({ number: z.number(), cells: shownCells }))
    .describe('The first rows as they stand, to pick a header from'),
  headerRow: z.number().describe('0 for none'),
  header: z.array(z.string()),
  isLog: z.boolean().describe("The file is a job's error log"),
  rows: z.array(shownCells).describe('The first rows below the header'),
  rowNumbers: z.array(z.number()).describe('One for each of `rows`'),
  proposal: proposalSchema,
  review: reviewSchema.nullable().describe('Of the proposal, if that has a key'),
});

export const encodings = z.object({
  items: z.array(
    z.object({
      encoding: z.string(),
      lines: z.array(z.string()),
      misfit: z
        .object({ line: z.number(), text: z.string() })
        .optional()
        .describe('The first line that it cannot read'),
    }),
  ),
});
