// Whether a typed value would pass, told without reading the file.
import { createCellReader } from '../../../rules/cells/read.js';
import { keysOf, type Plan } from '../../../rules/plan/plan.js';
import { createKeyReader } from '../../../rules/rows/keys.js';
import { columnName } from '../../../rules/text.js';
import { isFault } from '../../../vocabulary/faults.js';
import type { Fix } from '../../../vocabulary/spec.js';
import type { FixFault } from '../schemas.js';

/** For each fix that a key or a target of its column refuses, the first such fault. */
export function faultsOfFixes(plan: Plan, fixes: Fix[]): FixFault[] {
  const readers = [
    ...keysOf(plan).map((key) => ({ name: columnName(key.column), read: createKeyReader(key, plan.locale) })),
    ...plan.mappings.map((mapping) => ({
      name: columnName(mapping.column),
      read: createCellReader(mapping, plan.locale, {}),
    })),
  ];
  return fixes.flatMap(({ row, csvColumn, value }) => {
    const column = columnName(csvColumn);
    const fault = readers
      .filter(({ name }) => name === column)
      .map(({ read }) => read(value))
      .find(isFault);
    return fault ? { row, csvColumn, fault: { code: fault.code, params: fault.params } } : [];
  });
}
