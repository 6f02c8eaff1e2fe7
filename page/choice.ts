// The key and mappings while they are being chosen.
import type { Draft } from './session.js';
import { fullName, targetLabel } from './targets.js';
import type { Choice, MappingInput, Targets } from './types.js';
import type { Words } from './words/index.js';

/** Named, and only once. */
export function usableColumns(header: string[]): string[] {
  const names = header.map((name) => name.toLowerCase().replace(/\s+/g, ' '));
  return header.filter((_, at) => names[at] && names.filter((name) => name === names[at]).length === 1);
}

/** Only what the form can show, in the file's order: nothing unseen may be written. */
export function visibleChoice(
  { uniqueKey, mappings }: Choice,
  columns: string[],
  { targets }: Targets,
): Choice {
  const isShown = ({ target }: MappingInput): boolean =>
    targets.some(({ name }) => name === fullName(target));
  return {
    uniqueKey: {
      csvColumn: columns.find((column) => column === uniqueKey?.csvColumn) ?? '',
      field: uniqueKey?.field.replace(/^field\./, '') ?? '',
    },
    mappings: columns.flatMap(
      (column) => mappings.find((mapping) => mapping.csvColumn === column && isShown(mapping)) ?? [],
    ),
  };
}

/** What still has to be put right, in words. */
export function flawOf(t: Words, choice: Choice, targets: Targets, draft: Draft): string | undefined {
  const { uniqueKey, mappings } = choice;
  if (!uniqueKey?.csvColumn || !uniqueKey.field) return t.columns.needKey;
  if (mappings.length === 0) return t.columns.needMapping;
  const names = mappings.map(({ target }) => fullName(target));
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  if (repeated) return t.columns.targetTwice(targetLabel(t, targets, repeated));
  const numbers = targets.targets.filter(({ kind }) => kind === 'number').map(({ name }) => name);
  const doubtful = mappings.find(({ target, decimal }) => numbers.includes(target) && !decimal);
  return draft.needsDecimal && doubtful ? t.columns.needDecimal(doubtful.csvColumn) : undefined;
}
