import { z } from 'zod';
import { storable } from '../../vocabulary/spec.js';
import { bySchema } from '../../vocabulary/views.js';

export const FORMATS = ['xlsx', 'csv', 'ids'] as const;
export type ExportFormat = (typeof FORMATS)[number];
export const FILES: Record<ExportFormat, { type: string; ending: string }> = {
  xlsx: { type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', ending: '.xlsx' },
  csv: { type: 'text/csv; charset=utf-8', ending: '.csv' },
  ids: { type: 'text/plain; charset=utf-8', ending: '.txt' },
};
const MOST_CONDITIONS = 50;

const name = storable.min(1).max(1000);

/** With nothing chosen, all of the account's friends. */
export const choiceSchema = z.strictObject({
  jobId: z.int().positive().optional().describe('All whom this job matched by a row that was not left out'),
  where: z
    .array(z.strictObject({ target: name, value: z.union([storable.max(1000), z.number(), z.boolean()]) }))
    .max(MOST_CONDITIONS)
    .optional()
    .describe('Each target must have one of its values. A list must hold it, and "" is no value'),
  shared: name.optional().describe('Those who share this key with another, such as mobile_no'),
});
export type Choice = z.infer<typeof choiceSchema>;

export const exportRequestSchema = choiceSchema.extend({
  format: z
    .enum(FORMATS)
    .default('csv')
    .describe("`ids` is one LINE user id a line, for LINE's audience upload"),
});

export const exportRecordSchema = z.object({
  id: z.number(),
  by: bySchema,
  at: z.date(),
  friends: z.number(),
  format: z.enum(FORMATS),
  chosen: z.object({
    jobId: z.number().optional(),
    where: z.array(z.string()).optional().describe('The targets alone, as a value may be a person'),
    shared: z.string().optional(),
  }),
});
export type ExportRecord = z.infer<typeof exportRecordSchema>;

export const coverageSchema = z.object({
  friends: z.number(),
  keys: z.array(
    z.object({
      field: z.string(),
      have: z.number().describe('Friends with a value by which an import could find them'),
      shared: z.number().describe('Those of them who share it with another'),
    }),
  ),
});
export type Coverage = z.infer<typeof coverageSchema>;

export const sharersSchema = z.object({
  items: z
    .array(
      z.object({
        key: z.string(),
        count: z.number(),
        friends: z.array(z.string()).describe('The first few'),
      }),
    )
    .describe('The most shared first'),
});
export type Sharers = z.infer<typeof sharersSchema>;

export const matchedShape = {
  matchedFriends: z
    .number()
    .nullable()
    .describe('How many friends its rows found. Null until it has ended, and once that is no longer kept'),
};

declare module '../../vocabulary/views.js' {
  interface JobAdditions extends z.infer<z.ZodObject<typeof matchedShape>> {}
}
