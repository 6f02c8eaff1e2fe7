// Lets Postgres tell whether a friend already holds the values that a row expects: `held like expected`.
// Both are packed records. With | between fields and ∅ for null, a row with a name, a blank, a cleared cell and a tier:
//   expected  Nok|%|∅|"Gold"
//   held      Nok|nok@example.com|∅|"Gold"
import pg from 'pg';
import type { Plan } from '../../rules/plan/plan.js';
import type { Expected } from '../../rules/rows/expected-values.js';
import { copyField } from '../bulk.js';
import { confirmedIndexes } from '../changes/change-sets.js';
import { FIELD_SEPARATOR, MARK, packRecord } from '../chunks/packed.js';
import { storedValues } from '../cms/friend-values.js';

const LIKE_SPECIAL = /[\\%_]/;
const LIKE_SPECIALS = new RegExp(LIKE_SPECIAL, 'g');

export function expectedPattern(expected: Expected): string {
  return packRecord(expected.map(fieldPattern));
}

function fieldPattern(value: Expected[number]): string | null {
  if (value === undefined) return '%';
  return value !== null && LIKE_SPECIAL.test(value) ? value.replace(LIKE_SPECIALS, '\\$&') : value;
}

/** The pattern, and what follows the friend's id in a change set's `confirmed`, for COPY. */
export function expectedFields(expected: Expected): string {
  return `${copyField(expectedPattern(expected))}\t${confirmedIndexes(expected)}`;
}

/** SQL for a friend's `held`. It is null where a stored separator would shift the fields, or the attributes are damaged. */
export function heldValues({ mappings }: Plan): string {
  const targets = mappings.map(({ target }) => target);
  const fields = targets.flatMap(({ store, name }) => (store === 'field' ? pg.escapeIdentifier(name) : []));
  const values = storedValues(targets).map((value) => `${value}::text`);
  return `case when concat(${[...fields, `''`]}) collate "C" not like all('{%${MARK}%,%${FIELD_SEPARATOR}%}')
            and coalesce(jsonb_typeof(custom_attribute), 'null') in ('object', 'null')
          then array_to_string(array[${values}], '${FIELD_SEPARATOR}', '${MARK}') end collate "C"`;
}
