import { Fault, JobError } from '../../vocabulary/faults.js';
import { nearSpellingIn } from '../../vocabulary/near-spelling.js';
import {
  fitsKind,
  type KeyInput,
  type MappingInput,
  type MappingOptions,
  MOST_KEYS,
  MOST_REPLACEMENTS,
  mappingOptionRows,
  mappingSchema,
  type TargetKind,
  type UniqueKeyInput,
  uniqueKeySchema,
} from '../../vocabulary/spec.js';
import { isWithinSpecLimit, MOST_MAPPINGS, NOT_READ } from '../../vocabulary/spec-limit.js';
import { clip } from '../../words/quoting.js';
import { asDateOfRow } from '../cells/moment.js';
import { readGiven } from '../cells/read.js';
import { cleanText, columnName, isBlank } from '../text.js';
import { refuseMisfitCombinations } from './combinations.js';
import { type Catalog, type Key, type Locale, type Mapping, type Plan, targetName } from './plan.js';
import { parseTarget, resolveKeyField, resolveTarget } from './targets.js';

/** Checks a job's `unique_key` and `mappings` against its account. Throws a JobError. */
export function makePlan(uniqueKey: unknown, mappings: unknown, catalog: Catalog, locale: Locale): Plan {
  refuseTooLarge(uniqueKey, mappings);
  const [key, ...also] = parseKeys(uniqueKey);
  const inputs = parseMappings(mappings);
  refuseRepeatedTargets(inputs);
  const planKey = ({ field, csvColumn }: KeyInput): Key => ({
    column: cleanText(csvColumn),
    ...resolveKeyField(field, catalog),
  });
  const plan = {
    key: planKey(key),
    ...(also.length > 0 && { also: also.map(planKey) }),
    mappings: inputs.map((input) => planMapping(input, catalog, locale)),
    locale,
  };
  refuseMisfitCombinations(plan.mappings);
  return plan;
}

function refuseTooLarge(uniqueKey: unknown, mappings: unknown): void {
  const areTooMany = Array.isArray(mappings) && mappings.length > MOST_MAPPINGS;
  if (areTooMany || [uniqueKey, mappings].includes(NOT_READ) || !isWithinSpecLimit({ uniqueKey, mappings }))
    throw new JobError('invalid_mapping.too_large');
}

function parseKeys(uniqueKey: unknown): [KeyInput, ...KeyInput[]] {
  const further = (uniqueKey as { also?: unknown } | null | undefined)?.also;
  for (const key of [uniqueKey, further].flat()) refuseNearSpelling(key, uniqueKeySchema.shape);
  const { data, error } = uniqueKeySchema.safeParse(uniqueKey);
  if (error?.issues[0]?.path[0] === 'also')
    throw new JobError('invalid_mapping.further_keys', { most: MOST_KEYS - 1 });
  const also = data?.also ?? [];
  if (!data || [data, ...also].some(({ csvColumn }) => isBlank(csvColumn)))
    throw new JobError('invalid_mapping.key');
  return [data, ...also];
}

function parseMappings(mappings: unknown): MappingInput[] {
  if (!Array.isArray(mappings) || mappings.length === 0) throw new JobError('invalid_mapping.none');
  return mappings.map((mapping, index) => {
    const position = index + 1;
    refuseNearSpelling(mapping, mappingSchema.shape, position);
    const { data, error } = mappingSchema.safeParse(mapping);
    if (data && isBlank(data.csvColumn ?? '') === isGiven(data.value)) return data;
    const issue = error?.issues[0];
    const option = String(issue?.path[0]);
    if (option === 'values')
      throw new JobError('invalid_mapping.replacements', { position, most: MOST_REPLACEMENTS });
    if (issue?.code !== 'invalid_value') throw new JobError('invalid_mapping.incomplete', { position });
    throw new JobError('invalid_mapping.unknown_choice', {
      position,
      option,
      choices: issue.values.map(String),
    });
  });
}

/** The CMS's rows have other fields too, and those are ignored. */
function refuseNearSpelling(given: unknown, shape: object, position?: number): void {
  const near = nearSpellingIn(given, Object.keys(shape));
  if (near) throw new JobError('invalid_mapping.near_spelling', { ...near, position });
}

function isGiven<T>(value: T): value is NonNullable<T> {
  return value !== undefined && value !== null;
}

function refuseRepeatedTargets(inputs: MappingInput[]): void {
  const sources = new Map<string, string>();
  for (const input of inputs) {
    const target = targetName(parseTarget(input.target));
    const source = clip(input.csvColumn ?? String(input.value));
    const earlier = sources.get(target);
    if (earlier !== undefined) {
      throw new JobError('invalid_mapping.target_twice', {
        columns: [earlier, source],
        target: clip(target),
      });
    }
    sources.set(target, source);
  }
}

function planMapping(input: MappingInput, catalog: Catalog, locale: Locale): Mapping {
  const resolved = resolveTarget(input.target, catalog);
  const target = targetName(resolved.target);
  const { per, ...options } = fittingOptions(input, target, resolved.kind);
  const mapping: Mapping = {
    column: cleanText(input.csvColumn ?? ''),
    ...resolved,
    mode: resolved.kind === 'list' ? 'add' : 'set',
    ...(!input.mode && { modeIsDefault: true }),
    ...(!input.mode && (input.combine === 'min' || input.combine === 'max') && { keepsBest: true }),
    ...options,
    ...(per && { per: [per].flat().map(cleanText) }),
  };
  refuseRivalReplacements(mapping, target);
  if (!isGiven(input.value)) return mapping;

  const given = readGiven(mapping, locale, input.value);
  const value = mapping.asOf ? asDateOfRow(given, locale) : given;
  if (value === undefined || value instanceof Fault) {
    throw new JobError('invalid_mapping.misfit_value', { target, text: clip(String(input.value)) });
  }
  return { ...mapping, value };
}

function fittingOptions(input: MappingInput, target: string, kind: TargetKind): MappingOptions {
  const fitting = mappingOptionRows.flatMap(([option, { ignoredElsewhere, needs }]) => {
    const choice = input[option];
    if (!isGiven(choice) || choice === false) return [];
    if (!fitsKind(option, choice, kind)) {
      if (ignoredElsewhere) return [];
      throw new JobError('invalid_mapping.misfit_option', { target, option, choice: String(choice) });
    }
    if (needs && !isGiven(input[needs as keyof MappingInput])) {
      throw new JobError('invalid_mapping.option_needs', { target, option, needs });
    }
    return [[option, choice]];
  });
  return Object.fromEntries(fitting);
}

function refuseRivalReplacements({ values = {} }: Mapping, target: string): void {
  const seen = new Map<string, unknown>();
  for (const [text, replacement] of Object.entries(values)) {
    const name = columnName(text);
    if (seen.has(name) && seen.get(name) !== replacement) {
      throw new JobError('invalid_mapping.replaced_twice', { target, text: clip(text) });
    }
    seen.set(name, replacement);
  }
}

/** Whether a mapping is valid does not depend on its locale. */
const ANY_LOCALE: Locale = { country: 'TH', timeZone: 'UTC', today: '2000-01-01' };

/** The mapping as a job would read it, or undefined if the account would refuse it. */
export function planned(mapping: unknown, catalog: Catalog, locale = ANY_LOCALE): Mapping | undefined {
  try {
    return makePlan({ field: 'user_id', csvColumn: 'key' }, [mapping], catalog, locale).mappings[0];
  } catch (error) {
    if (error instanceof JobError) return undefined;
    throw error;
  }
}

export function uniqueKeyOf([first, ...also]: KeyInput[]): UniqueKeyInput | null {
  return first ? { ...first, ...(also.length > 0 && { also }) } : null;
}
