// Options that fit their target, but not the rest of their mapping or their job.

import { JobError } from '../../vocabulary/faults.js';
import { counts, countsById, type Mapping, targetName } from './plan.js';

const RULES = {
  per_counts: (mapping) =>
    mapping.per && (!counts(mapping) || (countsById(mapping) && !canCountById(mapping))),
  as_of_sets: ({ asOf, mode, onInvalid }) => asOf && (mode === 'fill' || onInvalid === 'skip_cell'),
  as_of_once: (mapping, all) => mapping.asOf && all.find(({ asOf }) => asOf) !== mapping,
  as_of_counts: ({ asOf }, all) => asOf && all.some(counts),
  exclusive_gives: ({ exclusive, mode, value }) =>
    exclusive && (mode === 'remove' || mode === 'fill' || !Array.isArray(value)),
} satisfies Record<string, (mapping: Mapping, all: Mapping[]) => unknown>;

function canCountById({ combine = 'sum', mode }: Mapping): boolean {
  return (combine === 'sum' || combine === 'count') && mode !== 'fill';
}

/** Throws a JobError. */
export function refuseMisfitCombinations(mappings: Mapping[]): void {
  for (const mapping of mappings) {
    const broken = (Object.keys(RULES) as (keyof typeof RULES)[]).find((rule) =>
      RULES[rule](mapping, mappings),
    );
    if (broken) throw new JobError(`invalid_mapping.${broken}`, { target: targetName(mapping.target) });
  }
}
