// Which columns of a table say who a row is about.

import { namesOwn } from '../columns/field-names.js';
import type { Plan } from '../plan/plan.js';
import { keyField, keysOf, targetName } from '../plan/plan.js';
import { BUILT_IN_KEYS } from '../plan/targets.js';
import { columnName } from '../text.js';
import { fieldOf } from './keys.js';

export interface IdentityColumn {
  index: number;
  field: string;
  /** Its job finds friends by it. Otherwise it is only written to a field that is a key, or named like one. */
  isKey: boolean;
}

/** A custom key has no form of its own, so it is known only by the columns that jobs have used for it. */
export interface ColumnUses {
  /** The plans of the table's own jobs. */
  own: Plan[];
  others?: Plan[];
  /** The custom attributes that are keys, as `custom.member_id`. */
  customKeys: string[];
}

export function createColumnFinder({
  own,
  others = [],
  customKeys,
}: ColumnUses): (header: string[]) => IdentityColumn[] {
  const byName = new Map<string, Omit<IdentityColumn, 'index'>>();
  function learn(plan: Plan, fields: string[], isOwn: boolean): void {
    const uses = [
      ...plan.mappings.map(({ column, target }) => ({
        column,
        field: fieldOf(targetName(target)),
        isKey: false,
      })),
      ...keysOf(plan).map((key) => ({ column: key.column, field: keyField(key), isKey: isOwn })),
    ];
    for (const { column, ...use } of uses)
      if (column !== '' && fields.includes(use.field)) byName.set(columnName(column), use);
  }
  for (const plan of others) learn(plan, customKeys, false);
  for (const plan of own) learn(plan, [...BUILT_IN_KEYS, ...customKeys], true);

  return (header) =>
    header.flatMap((name, index) => {
      const used = byName.get(columnName(name));
      if (used) return { ...used, index };
      const field = BUILT_IN_KEYS.find((each) => namesOwn(each, name));
      return field ? { field, isKey: false, index } : [];
    });
}
