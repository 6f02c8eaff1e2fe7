// What the names in a job's keys and mappings stand for in its account.
import { ATTRIBUTE_KINDS } from '../../vocabulary/attributes.js';
import { JobError } from '../../vocabulary/faults.js';
import type { TargetKind } from '../../vocabulary/spec.js';
import { clip } from '../../words/quoting.js';
import { isBlank } from '../text.js';
import type { Attribute, Catalog, Key, Mapping, Target } from './plan.js';

const KEY_KINDS = new Map<string, Key['kind']>([
  ['mobile_no', 'phone'],
  ['email', 'email'],
  ['user_id', 'exact'],
]);
const FIELD_KINDS = new Map<string, TargetKind>([
  ['mobile_no', 'phone'],
  ['email', 'email'],
]);
const KINDS_BY_TYPE = new Map<string, TargetKind>(Object.entries(ATTRIBUTE_KINDS));

export function parseTarget(text: string): Target {
  return text.startsWith('custom.')
    ? { store: 'custom', name: text.slice('custom.'.length) }
    : { store: 'field', name: text.replace(/^field\./, '') };
}

/** Throws a JobError if friends cannot be found by it. */
export function resolveKeyField(field: string, catalog: Catalog): Omit<Key, 'column'> {
  const target = parseTarget(field);
  if (target.store === 'custom') findAttribute(target, catalog);
  const kind = target.store === 'custom' ? 'exact' : KEY_KINDS.get(target.name);
  if (!kind) throw new JobError('unknown_target.key', { field: clip(field) });
  return { target, kind };
}

/** Throws a JobError if an import may not write it. */
export function resolveTarget(
  name: string,
  catalog: Catalog,
): Pick<Mapping, 'target' | 'kind' | 'maxLength' | 'options'> {
  const target = parseTarget(name);
  if (target.store === 'field') {
    const field = catalog.fields.find((field) => field.name === target.name);
    if (!field) {
      throw new JobError('unknown_target.field', {
        target: clip(name),
        fields: catalog.fields.map(({ name }) => name),
      });
    }
    const kind = FIELD_KINDS.get(field.name) ?? 'text';
    return { target, kind, ...(field.maxLength !== null && { maxLength: field.maxLength }) };
  }

  const attribute = findAttribute(target, catalog);
  const kind = KINDS_BY_TYPE.get(attribute.dataType);
  if (!kind) throw new JobError('unknown_target.type', { key: attribute.key, type: attribute.dataType });
  const options = choicesOf(attribute);
  // A list without options takes any item, while a select without them takes nothing.
  const isRestricted = kind === 'select' || (kind === 'list' && options.length > 0);
  return { target, kind, ...(isRestricted && { options }) };
}

function findAttribute({ name }: Target, { attributes }: Catalog): Attribute {
  const attribute = attributes.find(({ key }) => key === name);
  if (attribute) return attribute;
  throw new JobError('unknown_target.attribute', { key: clip(name), keys: attributes.map(({ key }) => key) });
}

/** A CMS may list an option as a number, or as an object with a `value`. */
function choicesOf({ options }: Attribute): string[] {
  if (!Array.isArray(options)) return [];
  const texts = options
    .map((option): unknown => option?.value ?? option)
    .filter((option) => ['string', 'number', 'boolean'].includes(typeof option))
    .map(String);
  return [...new Set(texts)].filter((text) => !isBlank(text));
}

export const BUILT_IN_KEYS = ['mobile_no', 'email', 'user_id'];
