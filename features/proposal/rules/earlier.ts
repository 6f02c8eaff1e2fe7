// Proposals that repeat what the account has imported before.

import { z } from 'zod';
import { hasLeadingPlus } from '../../../rules/cells/signs.js';
import { planned } from '../../../rules/plan/make-plan.js';
import { withoutOwnValues } from '../../../rules/plan/own-values.js';
import { type Catalog, targetName } from '../../../rules/plan/plan.js';
import { columnName } from '../../../rules/text.js';
import {
  fitsKind,
  type JobOptions,
  type KeyInput,
  type MappingInput,
  type MappingOptionName,
  mappingOptionRows,
  mappingSchema,
  type UniqueKeyInput,
  uniqueKeySchema,
} from '../../../vocabulary/spec.js';
import { type Column, findColumn, type Sample } from './sample.js';

export interface EarlierJob {
  id: number;
  keys: KeyInput[];
  /** Those that the account still accepts. */
  mappings: MappingInput[];
  /** The account no longer accepts all of it. */
  outdated: boolean;
  options: JobOptions;
  /** Unknown for a job that friendmap did not run. */
  header: string[] | null;
  /** The targets whose columns had numbers with a plus sign. */
  signed: string[];
}

const storedSchema = z.object({ uniqueKey: uniqueKeySchema, mappings: z.array(mappingSchema) });

export function keyInputsOf({ also, ...first }: UniqueKeyInput): KeyInput[] {
  return [first, ...(also ?? [])];
}

/** A job's row may hold anything. */
export function readEarlierJob(
  job: Pick<EarlierJob, 'id' | 'options' | 'header' | 'signed'> & { uniqueKey: unknown; mappings: unknown },
  catalog: Catalog,
): EarlierJob | undefined {
  const { data } = storedSchema.safeParse(job);
  if (!data) return undefined;
  const isKnown = ({ field }: KeyInput): boolean =>
    !field.startsWith('custom.') || catalog.attributes.some(({ key }) => field === `custom.${key}`);
  const given = keyInputsOf(data.uniqueKey);
  const keys = given.filter(isKnown).map((key) => ({ ...key, field: key.field.replace(/^field\./, '') }));
  const mappings = data.mappings.flatMap((mapping) => tidied(mapping, catalog) ?? []);
  const outdated = keys.length < given.length || mappings.length < data.mappings.length;
  return {
    id: job.id,
    keys,
    mappings,
    outdated,
    options: job.options,
    header: job.header,
    signed: job.signed,
  };
}

/** With its target's full name, and without what has no effect or was meant for one customer. */
function tidied(input: MappingInput, catalog: Catalog): MappingInput | undefined {
  const mapping = planned(input, catalog);
  if (!mapping) return undefined;
  const { csvColumn, value } = input;
  const applies = (name: MappingOptionName): boolean =>
    input[name] !== undefined && input[name] !== null && fitsKind(name, input[name], mapping.kind);
  const options = mappingOptionRows.flatMap(([name]) => (applies(name) ? [[name, input[name]]] : []));
  const tidy = {
    ...(csvColumn ? { csvColumn } : { value }),
    target: targetName(mapping.target),
    ...Object.fromEntries(options),
  };
  return withoutOwnValues(tidy, mapping);
}

/** As much of the job as the file has columns for, in the file's spelling. */
export function fitted(job: EarlierJob, columns: Column[]): EarlierJob {
  const respelled = <Use extends { csvColumn?: string | null }>(use: Use): Use[] => {
    if (!use.csvColumn) return [use];
    const column = findColumn(columns, use.csvColumn);
    return column ? [{ ...use, csvColumn: column.name }] : [];
  };
  const withIds = (mapping: MappingInput): MappingInput[] => {
    if (!mapping.per) return [mapping];
    const wanted = [mapping.per].flat();
    const per = wanted.flatMap((name) => findColumn(columns, name)?.name ?? []);
    return per.length === wanted.length ? [{ ...mapping, per }] : [];
  };
  const { where: conditions = [], ...options } = job.options;
  const where = conditions.flatMap(respelled);
  return {
    ...job,
    keys: job.keys.flatMap(respelled),
    mappings: job.mappings.flatMap(respelled).flatMap(withIds),
    options: { ...options, ...(where.length > 0 && { where }) },
  };
}

/** The newest job whose file had the same columns. A log may have lost some of them. */
export function jobToRepeat(
  earlier: EarlierJob[],
  sample: Sample,
  columns: Column[],
): EarlierJob | undefined {
  // Without a header, any two files of one width have the same columns.
  if (sample.headerRow === 0) return undefined;
  const own = namesOf(sample.header);
  for (const job of earlier.filter(({ outdated }) => !outdated)) {
    const theirs = job.header ? namesOf(job.header) : own;
    if (!own.every((name) => theirs.includes(name))) continue;
    const fit = fitted(job, columns);
    const isWhole =
      fit.keys.length === job.keys.length &&
      fit.mappings.length === job.mappings.length &&
      (fit.options.where ?? []).length === (job.options.where ?? []).length;
    const fits = (sample.isLog && job.header) || (isWhole && theirs.length === own.length);
    // One value for everyone was meant for that file's people.
    const mappings = fit.mappings.filter(({ csvColumn }) => csvColumn);
    if (fits && mappings.length > 0)
      return {
        ...fit,
        mappings: mappings.map((mapping) => unlessSignsAreGone(mapping, job, sample, columns)),
      };
  }
  return undefined;
}

/** A column with signs got its mode as an answer to them. A log's rows are that file's, with signs or without. */
function unlessSignsAreGone(
  mapping: MappingInput,
  { signed }: EarlierJob,
  { rows, isLog }: Sample,
  columns: Column[],
): MappingInput {
  if (isLog || !signed.includes(mapping.target)) return mapping;
  const index = findColumn(columns, mapping.csvColumn ?? '')?.index ?? -1;
  const { mode: _, ...unanswered } = mapping;
  return rows.some(({ cells }) => hasLeadingPlus(cells[index])) ? mapping : unanswered;
}

/**
 * That the last file had all orders says nothing of this one, and one month's would replace every total.
 * A `--mode set` for all columns has also let the last order's date move backwards.
 */
export function withoutAllOrders(mappings: MappingInput[], isOrders: boolean): MappingInput[] {
  const replacesTotal = ({ mode, combine, per }: MappingInput): boolean =>
    mode === 'set' && (combine === 'sum' || combine === 'count') && (isOrders || Boolean(per?.length));
  if (!mappings.some(replacesTotal)) return mappings;
  return mappings.map((mapping) => {
    const { mode, ...unanswered } = mapping;
    return replacesTotal(mapping) || (mode === 'set' && mapping.combine === 'max') ? unanswered : mapping;
  });
}

function namesOf(header: string[]): string[] {
  return [...new Set(header.map(columnName))].filter(Boolean);
}
