// All that a job is told: its keys, mappings and options. Types, OpenAPI and the command line's flags come from here.

import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { z } from 'zod';
import { LANGUAGES } from '../words/index.js';
import { ATTRIBUTE_TYPES, LONGEST_WORDING, MOST_OPTIONS } from './attributes.js';
import { MOST_MAPPINGS } from './spec-limit.js';

export const TARGET_KINDS = [
  'text',
  'email',
  'phone',
  'number',
  'boolean',
  'date',
  'select',
  'list',
] as const;
export type TargetKind = (typeof TARGET_KINDS)[number];

export const DUPLICATES = ['agree', 'merge', 'reject'] as const;
export const MOST_KEYS = 5;
export const MOST_REPLACEMENTS = 1000;
const MOST_FIXES = 1000;
const MOST_ID_COLUMNS = 5;
const MOST_CONDITIONS = 5;

export function isEncodingLabel(label: string): boolean {
  const name = normalizeEncoding(label);
  return name !== null && name !== 'replacement';
}

/** Postgres's JSON takes neither NUL nor half a surrogate pair. */
export const UNSTORABLE = /[\0\p{Cs}]/gu;
export const storable = z.string().refine((text) => text.search(UNSTORABLE) < 0, 'storable');
const name = storable.refine((text) => text.trim() !== '', 'not_blank');
const scalar = z.union([storable, z.number(), z.boolean()]);

interface MappingOption {
  schema: z.ZodType;
  /** The targets that it makes sense for: as a whole, or for some of its values. By default, all. */
  kinds?: readonly TargetKind[] | Record<string, readonly TargetKind[]>;
  /** On any other target it is dropped, not refused, so that one flag can set it for all columns. */
  ignoredElsewhere?: true;
  /** Another member that its mapping must have. */
  needs?: string;
}

/** A new option is a row here, and the rule in `rules/` that reads it from the plan's mapping. */
export const MAPPING_OPTIONS = {
  mode: {
    schema: z
      .enum(['set', 'fill', 'replace', 'add', 'remove'])
      .describe('what a cell does to the stored value; by default set, or add for a list'),
    kinds: { add: ['number', 'list'], remove: ['list'] },
  },
  dateOrder: {
    schema: z.enum(['dmy', 'mdy']).describe('how to read 03/04/2024'),
    kinds: ['date'],
    ignoredElsewhere: true,
  },
  decimal: {
    schema: z.enum(['.', ',']).describe('the decimal mark, which says how to read 1,234'),
    kinds: ['number'],
    ignoredElsewhere: true,
  },
  era: {
    schema: z.enum(['buddhist', 'gregorian']).describe('the calendar of two-digit years'),
    kinds: ['date'],
  },
  century: {
    schema: z.enum(['past', 'nearest']).describe('the century of two-digit years; past suits birthdays'),
    kinds: ['date'],
  },
  part: {
    schema: z.enum(['firstname', 'lastname']).describe('the part to take of a full name'),
    kinds: ['text'],
    needs: 'csvColumn',
  },
  separators: {
    schema: z
      .array(storable.min(1).max(10))
      .max(10)
      .describe("what parts a list's items, such as ; or \\n for a line break"),
    kinds: ['list'],
  },
  values: {
    schema: z
      .record(storable, scalar.nullable())
      .refine((values) => Object.keys(values).length <= MOST_REPLACEMENTS, 'most_replacements')
      .describe(
        "what to read in place of a whole cell or a list's item; null, or nothing on the command line, is blank",
      ),
    needs: 'csvColumn',
  },
  onInvalid: {
    schema: z.enum(['skip_row', 'skip_cell']).describe('what a bad cell costs; by default its row'),
  },
  combine: {
    schema: z
      .enum(['first', 'last', 'sum', 'min', 'max', 'count'])
      .describe("makes one value of a friend's rows"),
    kinds: { sum: ['number'], count: ['number'], min: ['number', 'date'], max: ['number', 'date'] },
  },
  per: {
    schema: z
      .union([name, z.array(name).max(MOST_ID_COLUMNS)])
      .describe(
        'the column, or columns, that name a purchase, so that each counts once; none if every row counts',
      ),
    kinds: ['number'],
  },
  asOf: {
    schema: z
      .boolean()
      .describe("this date says which of a friend's rows is the newest, and older ones are left out"),
    kinds: ['date'],
  },
  exclusive: {
    schema: z.boolean().describe('every other friend of the account loses these items'),
    kinds: ['list'],
    needs: 'value',
  },
} as const satisfies Record<string, MappingOption>;

type Table = typeof MAPPING_OPTIONS;
export type MappingOptionName = keyof Table;
export type MappingOptions = { [Name in MappingOptionName]?: z.infer<Table[Name]['schema']> };

export const mappingOptionRows = Object.entries(MAPPING_OPTIONS) as [MappingOptionName, MappingOption][];

export function fitsKind(option: MappingOptionName, value: unknown, kind: TargetKind): boolean {
  const { kinds }: MappingOption = MAPPING_OPTIONS[option];
  const allowed = Array.isArray(kinds)
    ? kinds
    : (kinds as Record<string, TargetKind[]> | undefined)?.[String(value)];
  return allowed?.includes(kind) ?? true;
}

// The CMS's rows may hold null for an option that is not set.
const optionShapes = Object.fromEntries(
  mappingOptionRows.map(([option, { schema }]) => [option, schema.nullish()]),
) as {
  [Name in MappingOptionName]: z.ZodOptional<z.ZodNullable<Table[Name]['schema']>>;
};

const wording = z
  .string()
  .trim()
  .min(1)
  .max(LONGEST_WORDING)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'storable');

export const definitionSchema = z.strictObject({
  type: z.enum(ATTRIBUTE_TYPES),
  label: wording.optional(),
  options: z
    .array(wording)
    .max(MOST_OPTIONS)
    .optional()
    .describe('A select needs them, and a list may have them'),
});
export type Definition = z.infer<typeof definitionSchema>;

export const keySchema = z.object({
  field: name.describe('mobile_no, email, user_id or custom.<key>'),
  csvColumn: name,
});

export const uniqueKeySchema = keySchema.extend({
  also: z
    .array(keySchema)
    .max(MOST_KEYS - 1)
    .nullish()
    .describe('further keys; their order does not matter'),
});

export const mappingSchema = z.object({
  csvColumn: name.nullish(),
  value: z
    .union([scalar, z.array(storable)])
    .nullish()
    .describe('in place of csvColumn: one value for every matched row'),
  target: name.describe('field.<column> or custom.<key>'),
  newAttribute: definitionSchema
    .nullish()
    .describe(
      "If the account lacks the target's attribute, the import creates it so. A check only pretends to",
    ),
  ...optionShapes,
});

/** The options of every job that reads a file. */
export const fileOptionsSchema = z.object({
  encoding: z
    .string()
    .max(40)
    .refine(isEncodingLabel, 'encoding')
    .optional()
    .describe('of a CSV that is not UTF-8, such as windows-874'),
  delimiter: z
    .string()
    .regex(/^[^"\r\n\0\p{Cs}]$/u, 'delimiter')
    .optional()
    .describe("a CSV's separator"),
  sheet: z
    .union([z.string().regex(/^[^\0\p{Cs}]{1,100}$/u), z.int().positive()])
    .optional()
    .describe("a workbook's sheet, by name or position"),
  headerRow: z
    .int()
    .min(0)
    .max(1000)
    .optional()
    .describe("the header's row; 0 for none, and the columns are then A, B, C"),
  hiddenRows: z
    .enum(['skip', 'import'])
    .optional()
    .describe("what to do with a workbook's hidden rows; by default skip"),
  language: z.enum(LANGUAGES).optional().describe('of the messages; by default MESSAGE_LANGUAGE'),
});

const fixSchema = z.strictObject({
  row: z.int().positive().describe('as a spreadsheet, a check and an error log number it'),
  csvColumn: name,
  value: z.union([storable.max(10_000), z.number()]),
});

const conditionSchema = z.strictObject({
  csvColumn: name.max(1000),
  in: z
    .array(z.union([storable.max(1000), z.number(), z.boolean()]))
    .min(1)
    .max(100)
    .describe('"" is a blank'),
});

export const jobOptionsSchema = fileOptionsSchema.extend({
  duplicates: z.enum(DUPLICATES).optional().describe("for a friend's several rows; by default DUPLICATES"),
  again: z
    .boolean()
    .optional()
    .describe('add these numbers although an earlier job seems to have added them'),
  corrects: z
    .int()
    .positive()
    .optional()
    .describe(
      'the job whose file this is a mended or whole copy of; those to whom it added get nothing more',
    ),
  waitForFriends: z
    .boolean()
    .optional()
    .describe('keep the rows that match nobody for 30 days, and write them once their keys find a friend'),
  where: z
    .array(conditionSchema)
    .max(MOST_CONDITIONS)
    .optional()
    .describe('a row is left out unless each of these columns has one of its values'),
  fixes: z
    .array(fixSchema)
    .max(MOST_FIXES)
    .optional()
    .describe('single cells, to be read as if the file said this'),
});

/** Without the options that speak of one file only. */
export function forOtherFiles({ again: _, fixes: __, corrects: ___, ...options }: JobOptions): JobOptions {
  return options;
}

/** A message's options: the job's, and whether this pass is only a check. */
export const importOptionsSchema = jobOptionsSchema.extend({ dryRun: z.boolean().optional() });

/** As a caller of the API or the command line gives it. Strict, as an ignored misspelling would write what nobody meant. */
export const specSchema = z.strictObject({
  uniqueKey: uniqueKeySchema
    .extend({
      also: z
        .array(keySchema.strict())
        .max(MOST_KEYS - 1)
        .nullish(),
    })
    .strict(),
  mappings: z.array(mappingSchema.strict()).max(MOST_MAPPINGS),
  options: jobOptionsSchema.strict().optional(),
});

export type KeyInput = z.infer<typeof keySchema>;
export type UniqueKeyInput = z.infer<typeof uniqueKeySchema>;
export type MappingInput = z.infer<typeof mappingSchema>;
export type Condition = z.infer<typeof conditionSchema>;
export type Fix = z.infer<typeof fixSchema>;
export type FileOptions = z.infer<typeof fileOptionsSchema>;
export type JobOptions = z.infer<typeof jobOptionsSchema>;
export type ImportOptions = z.infer<typeof importOptionsSchema>;
export type Spec = z.infer<typeof specSchema>;
