import { JobError } from '../vocabulary/faults.js';
import {
  type MappingInput,
  mappingSchema,
  type UniqueKeyInput,
  uniqueKeySchema,
} from '../vocabulary/spec.js';
import { quote } from './cells/cell.js';
import {
  type Attribute,
  type Catalog,
  type Key,
  type Locale,
  type Mapping,
  type Plan,
  type Target,
  targetName,
} from './plan.js';
import { cleanText, isBlank } from './text.js';

const KEY_KINDS = new Map<string, Key['kind']>([
  ['mobile_no', 'phone'],
  ['email', 'email'],
  ['user_id', 'exact'],
]);
const FIELD_KINDS = new Map<string, Mapping['kind']>([
  ['mobile_no', 'phone'],
  ['email', 'email'],
]);
const ATTRIBUTE_KINDS = new Map<string, Mapping['kind']>([
  ['string', 'text'],
  ['number', 'number'],
  ['boolean', 'boolean'],
  ['date', 'date'],
  ['select', 'select'],
]);
const LISTED_NAMES = 20;

/** Checks a job's `unique_key` and `mappings` against its account. Throws a JobError. */
export function makePlan(uniqueKey: unknown, mappings: unknown, catalog: Catalog, locale: Locale): Plan {
  const keyInput = parseKey(uniqueKey);
  const inputs = parseMappings(mappings);
  refuseRepeatedTargets(inputs);
  return {
    key: planKey(keyInput, catalog),
    mappings: inputs.map((input) => planMapping(input, catalog)),
    locale: { country: locale.country, timeZone: locale.timeZone },
  };
}

function parseKey(uniqueKey: unknown): UniqueKeyInput {
  const { data } = uniqueKeySchema.safeParse(uniqueKey);
  if (data) return data;
  throw new JobError(
    'invalid_mapping',
    "The import does not say how to find friends. Choose the file's column (csvColumn) and the friend's field (field) to match.",
  );
}

function parseMappings(mappings: unknown): MappingInput[] {
  if (!Array.isArray(mappings) || mappings.length === 0) {
    throw new JobError(
      'invalid_mapping',
      'The import has no list of columns to write. Map at least one column.',
    );
  }
  return mappings.map((mapping, index) => {
    const { data, error } = mappingSchema.safeParse(mapping);
    if (data) return data;
    const [issue] = error.issues;
    const problem =
      issue?.code === 'invalid_value'
        ? `has an unknown ${String(issue.path[0])}. Use ${issue.values.map((value) => `"${String(value)}"`).join(' or ')}`
        : "is incomplete. Choose the file's column (csvColumn) and where it goes (target)";
    throw new JobError('invalid_mapping', `Mapping ${index + 1} ${problem}.`);
  });
}

function refuseRepeatedTargets(inputs: MappingInput[]): void {
  const columns = new Map<string, string>();
  for (const { csvColumn, target } of inputs) {
    const fullName = targetName(parseTarget(target));
    const earlier = columns.get(fullName);
    if (earlier !== undefined) {
      throw new JobError(
        'invalid_mapping',
        `The columns ${show(earlier)} and ${show(csvColumn)} both go to ${show(fullName)}. Keep one of them.`,
      );
    }
    columns.set(fullName, csvColumn);
  }
}

function parseTarget(text: string): Target {
  return text.startsWith('custom.')
    ? { store: 'custom', name: text.slice('custom.'.length) }
    : { store: 'field', name: text.replace(/^field\./, '') };
}

function planKey({ field, csvColumn }: UniqueKeyInput, catalog: Catalog): Key {
  const target = parseTarget(field);
  if (target.store === 'custom') findAttribute(target, csvColumn, catalog);
  const kind = target.store === 'custom' ? 'exact' : KEY_KINDS.get(target.name);
  if (kind) return { column: cleanText(csvColumn), target, kind };
  throw new JobError(
    'unknown_target',
    `Friends cannot be found by ${show(field)}. Match by mobile_no, email, user_id or an attribute (custom.<key>).`,
  );
}

function planMapping(input: MappingInput, catalog: Catalog): Mapping {
  const target = parseTarget(input.target);
  const common = { column: cleanText(input.csvColumn), target, mode: input.mode ?? 'set' };
  if (target.store === 'field') {
    const field = catalog.fields.find((field) => field.name === target.name);
    if (!field) {
      const writable = list(catalog.fields.map((field) => field.name));
      throw new JobError(
        'unknown_target',
        `The column ${show(input.csvColumn)} goes to ${show(input.target)}, which an import may not write. Choose a field (${writable}) or an attribute (custom.<key>).`,
      );
    }
    const kind = FIELD_KINDS.get(field.name) ?? 'text';
    return { ...common, kind, ...(field.maxLength !== null && { maxLength: field.maxLength }) };
  }

  const attribute = findAttribute(target, input.csvColumn, catalog);
  const kind = ATTRIBUTE_KINDS.get(attribute.dataType);
  if (!kind) {
    throw new JobError(
      'unknown_target',
      `The attribute ${show(attribute.key)} is of the type ${show(attribute.dataType)}, which an import cannot write. Leave the column ${show(input.csvColumn)} out.`,
    );
  }
  return {
    ...common,
    kind,
    ...(kind === 'select' && { options: optionsOf(attribute) }),
    ...(kind === 'date' && input.dateOrder && { dateOrder: input.dateOrder }),
    ...(kind === 'number' && input.decimal && { decimal: input.decimal }),
  };
}

function findAttribute(target: Target, column: string, { attributes }: Catalog): Attribute {
  const attribute = attributes.find(({ key }) => key === target.name);
  if (attribute) return attribute;
  const known = list(attributes.map(({ key }) => key));
  throw new JobError(
    'unknown_target',
    `The column ${show(column)} is mapped to the attribute ${show(target.name)}, which this account does not have (it has: ${known}). Create it in the CMS, or choose another.`,
  );
}

/** A CMS may list an option as a number, or as an object with a `value`. */
function optionsOf({ options }: Attribute): string[] {
  if (!Array.isArray(options)) return [];
  const texts = options
    .map((option): unknown => option?.value ?? option)
    .filter((option) => ['string', 'number', 'boolean'].includes(typeof option))
    .map(String);
  return [...new Set(texts)].filter((text) => !isBlank(text));
}

function show(text: string): string {
  return quote(cleanText(text));
}

function list(names: string[]): string {
  if (names.length === 0) return 'none';
  return names.slice(0, LISTED_NAMES).join(', ') + (names.length > LISTED_NAMES ? ', …' : '');
}
