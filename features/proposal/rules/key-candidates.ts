// The columns that are worth trying as keys against the account's friends.

import { namesOwn, squeeze } from '../../../rules/columns/field-names.js';
import { namesIdentifier } from '../../../rules/columns/whose.js';
import type { Attribute, Catalog, Key, Locale } from '../../../rules/plan/plan.js';
import { resolveKeyField } from '../../../rules/plan/targets.js';
import { createKeyReader } from '../../../rules/rows/keys.js';
import type { Cell } from '../../../rules/table.js';
import { STORED_ID, textOf } from '../../../rules/user-ids.js';
import { Fault } from '../../../vocabulary/faults.js';
import { hintsAtUserId, namesOfAttribute } from './names.js';
import { type Column, mostly, type Sample, usableColumns } from './sample.js';

/** A column read as one key. */
export interface Probe {
  key: Key;
  /** For each sampled row, what its cell can be looked up by. */
  texts: string[][];
}

export interface Candidate extends Probe {
  /** Its name says what it is. Else only its values do. */
  named: boolean;
}

/** The custom attributes of one friend. */
export type CustomValues = Record<string, unknown>;

export const FIELDS_BY_TRUST = ['user_id', 'mobile_no', 'email'];
const CODE = /^(?=.*\d)\S{1,64}$/;

/** Each attribute that is tried costs a scan of the account's friends. */
const MOST_ATTRIBUTES = 3;
const MOST_COLUMNS = 10;
/** Fewer stored values than this may differ by chance. */
const TELLING_COUNT = 20;

export function probeOf(key: Key, { index }: Column, { rows }: Sample, locale: Locale): Probe {
  const read = createKeyReader(key, locale);
  const texts = rows.map(({ cells }) => read(cells[index]));
  return { key, texts: texts.map((found) => (found instanceof Fault ? [] : found)) };
}

/** `friends` is a sample of the account's. */
export function keyCandidates(
  sample: Sample,
  catalog: Catalog,
  friends: CustomValues[],
  locale: Locale,
): Candidate[] {
  const columns = usableColumns(sample);
  const candidatesFor = (
    { target, kind }: Omit<Key, 'column'>,
    isNamed: (column: Column) => boolean,
    hasShape: (column: Column) => boolean,
  ): Candidate[] =>
    [...new Set([...columns.filter(isNamed), ...columns.filter(hasShape)])]
      .slice(0, MOST_COLUMNS)
      .map((column) => ({
        ...probeOf({ column: column.name, target, kind }, column, sample, locale),
        named: isNamed(column),
      }));

  const ofFields = FIELDS_BY_TRUST.flatMap((name) => {
    const key = resolveKeyField(name, catalog);
    const read = createKeyReader(key, locale);
    const fits = (cell: Cell): boolean =>
      key.kind === 'exact' ? STORED_ID.test(textOf(cell)) : !(read(cell) instanceof Fault);
    const hasShape = (column: Column): boolean => mostly(sample, column, fits);
    const isNamed = (column: Column): boolean =>
      namesOwn(name, column.name) || (name === 'user_id' && hintsAtUserId(column.name) && hasShape(column));
    return candidatesFor(key, isNamed, hasShape);
  });

  const isNamedFor = (attribute: Attribute, column: string): boolean =>
    namesOfAttribute(attribute).includes(squeeze(column));
  const hasColumn = (attribute: Attribute): number =>
    Number(columns.some(({ name }) => isNamedFor(attribute, name)));
  const ofAttributes = catalog.attributes
    .filter((attribute) => identifies(attribute, friends))
    .sort((a, b) => hasColumn(b) - hasColumn(a))
    .slice(0, MOST_ATTRIBUTES)
    .flatMap((attribute) =>
      candidatesFor(
        resolveKeyField(`custom.${attribute.key}`, catalog),
        ({ name }) => isNamedFor(attribute, name),
        (column) =>
          !ofFields.some(({ key, named }) => named && key.column === column.name) &&
          mostly(sample, column, (cell) => CODE.test(textOf(cell))),
      ),
    );
  return [...ofFields, ...ofAttributes];
}

/** Whether an attribute tells friends apart, as a member number does. */
function identifies(attribute: Attribute, friends: CustomValues[]): boolean {
  const byName = namesIdentifier(attribute);
  const types = byName ? ['string', 'number'] : ['string'];
  if (byName === false || !types.includes(attribute.dataType)) return false;
  const values = friends.map((stored) => String(stored[attribute.key] ?? '')).filter(Boolean);
  const codes = new Set(values.filter((value) => CODE.test(value)));
  return byName
    ? codes.size >= values.length * 0.8
    : codes.size >= Math.max(TELLING_COUNT, values.length * 0.95);
}
