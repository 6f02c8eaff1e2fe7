// The choices of a job that counts: which rows, and what makes one order.
import { columnName } from '../rules/text.js';
import type { Condition, MappingInput } from '../vocabulary/spec.js';
import { type Choices, isOfColumn } from './choices.js';
import { findTarget } from './targets.js';
import type { Targets } from './types.js';

/** Whether it sums, counts or adds a number. */
export function counts({ combine, mode, target }: MappingInput, targets: Targets): boolean {
  return (
    combine === 'sum' ||
    combine === 'count' ||
    (mode === 'add' && findTarget(targets, target)?.kind === 'number')
  );
}

export function idColumns({ per }: MappingInput): string[] {
  return [per ?? []].flat();
}

export function withCounting(
  choices: Choices,
  targets: Targets,
  change: (mapping: MappingInput) => Partial<MappingInput>,
): Choices {
  return {
    ...choices,
    mappings: choices.mappings.map((own) => (counts(own, targets) ? { ...own, ...change(own) } : own)),
  };
}

/** A choice of order numbers goes with the counting that it was made for. */
export function withoutIdleIds(choices: Choices, targets: Targets): Choices {
  const mappings = choices.mappings.map((mapping) => {
    const { per: _, ...rest } = mapping;
    return counts(mapping, targets) ? mapping : rest;
  });
  return { ...choices, mappings };
}

export function isSameValue(a: Condition['in'][number], b: Condition['in'][number]): boolean {
  return columnName(String(a)) === columnName(String(b));
}

/** Empty if the column leaves no row out. */
export function countedValues({ options }: Choices, column: string): Condition['in'] {
  return options.where?.find((condition) => isOfColumn(condition, column))?.in ?? [];
}

export function withCountedValues(choices: Choices, csvColumn: string, values: Condition['in']): Choices {
  const { where: earlier = [], ...options } = choices.options;
  const where = earlier.filter((condition) => !isOfColumn(condition, csvColumn));
  if (values.length > 0) where.push({ csvColumn, in: values });
  return { ...choices, options: where.length > 0 ? { ...options, where } : options };
}
