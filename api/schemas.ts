// What the routes take and give, besides a spec and the views. These also make the OpenAPI description.

import { z } from 'zod';
import { partsOf } from '../runtime/features.js';
import { messageSchema } from '../vocabulary/message-schema.js';
import { DUPLICATES, mappingOptionRows, specSchema, storable, TARGET_KINDS } from '../vocabulary/spec.js';
import { coreJobDetails, coreJobSummary, type JobDetails, type JobSummary } from '../vocabulary/views.js';
import { LANGUAGES } from '../words/index.js';

export const PROBLEM_TYPE = 'application/problem+json';
export const LONGEST_CELL = 200;

const LONGEST_NAME = 1000;

export const spec = specSchema.refine(
  ({ uniqueKey, mappings }) =>
    [uniqueKey, ...(uniqueKey.also ?? []), ...mappings].every(
      ({ csvColumn }) => (csvColumn ?? '').length <= LONGEST_NAME,
    ),
  'long_column',
);

export const storableText = storable.min(1).max(LONGEST_NAME);

export const idText = z
  .string()
  .regex(/^[1-9]\d{0,14}$/, 'id')
  .transform(Number);
export const idParams = z.object({ id: idText });
export const nameParams = z.object({ name: storableText });
export const uploadParams = z.object({ id: z.guid() });

export const pageLimit = z.coerce.number().int().min(1).max(100);
export const pageQuery = z.object({
  limit: pageLimit.default(20),
  before: idText.optional().describe("The previous page's `next`"),
});

const instant = z.iso.datetime({ offset: true }).refine((text) => !text.startsWith('0000'));

export const searchQuery = pageQuery.extend({
  name: storableText.optional().describe("A part of the file's name, in any letter case"),
  from: instant.optional().describe('Made at this time or later'),
  to: instant.optional().describe('Made before this time'),
});

export const wordedIn = z
  .enum(LANGUAGES)
  .optional()
  .describe("Words it for a person, whatever the job's language. In a CSV, so are the headings and codes");

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodNumber> }> {
  return z.object({ items: z.array(item), next: z.number().nullable() });
}

export const account = z.object({
  id: z.number(),
  name: z.string().nullable().describe('Null if friendmap may not read it'),
  language: z.enum(LANGUAGES).describe('MESSAGE_LANGUAGE'),
  duplicates: z.enum(DUPLICATES).describe('DUPLICATES'),
});

export const rights = z.object({
  export: z.boolean(),
  define: z.boolean().describe("Needs the token's claim, and the grant in Postgres"),
});

const choices = z
  .partialRecord(z.enum(mappingOptionRows.map(([name]) => name)), z.array(z.string()))
  .describe('For each option of a mapping, the choices that fit');

export const targets = z.object({
  keys: z.array(z.string()),
  targets: z.array(
    z.object({
      name: z.string().describe("As in a mapping's `target`"),
      label: z.string().nullable(),
      kind: z.enum(TARGET_KINDS),
      options: z.array(z.string()).optional(),
      choices,
    }),
  ),
  choicesByKind: z.record(z.string(), choices).describe('For the target of a `newAttribute`'),
});

export const upload = z.object({ id: z.string(), fileName: z.string() });

export const shownCells = z.array(z.string()).describe(`Up to ${LONGEST_CELL} characters of each`);

export const skippedRows = pageOf(
  z.object({
    row: z.number(),
    reason: z.string(),
    message: z.string().describe("In `language`, else in the job's"),
    cells: shownCells,
    faulty: z.array(z.number()).describe('Places in `header`'),
  }),
).extend({ header: z.array(z.string()) });

const problem = z.object({
  title: z.string(),
  status: z.number(),
  code: z.string(),
  detail: z.string().describe('In the language of Accept-Language'),
  fault: messageSchema.describe('`detail` as a code with parameters'),
  fileName: z.string().optional().describe('Of an upload that cannot be previewed'),
  sheets: z.array(z.string()).optional().describe('Of a workbook whose chosen sheet cannot be read'),
});

export type Problem = z.infer<typeof problem>;

export const problems = {
  default: { description: 'An error', content: { [PROBLEM_TYPE]: { schema: problem } } },
};

export const csvFile = { description: 'UTF-8 with a BOM', content: { 'text/csv': { schema: z.unknown() } } };

/** Lazy, as the features may be listed after this file is loaded. */
function withAdditions<View>(core: z.ZodObject): z.ZodType<View, View> {
  const additions = (): z.ZodRawShape => Object.assign({}, ...partsOf('jobs').map(({ view }) => view?.shape));
  return z.lazy(() => core.extend(additions())) as unknown as z.ZodType<View, View>;
}

export const jobSummarySchema = withAdditions<JobSummary>(coreJobSummary);
export const jobSchema = withAdditions<JobDetails>(coreJobDetails);
