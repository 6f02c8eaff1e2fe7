// A spec while it is being chosen: a key or a mapping may be half filled in.
import { columnName } from '../rules/text.js';
import type {
  FileOptions,
  JobOptions,
  KeyInput,
  MappingInput,
  Spec,
  UniqueKeyInput,
} from '../vocabulary/spec.js';
import { findTarget, fullName, targetLabel } from './targets.js';
import type { Targets } from './types.js';
import type { Words } from './words/index.js';

export interface Choices {
  keys: KeyInput[];
  mappings: MappingInput[];
  options: JobOptions;
}

export const NO_KEY: KeyInput = { csvColumn: '', field: '' };

/** Of a proposal or a job. The language is the page's to say, with each request. */
export function choicesOf(spec: Omit<Spec, 'uniqueKey'> & { uniqueKey: UniqueKeyInput | null }): Choices {
  const { also, ...first } = spec.uniqueKey ?? (NO_KEY as UniqueKeyInput);
  const { language: _, ...options } = spec.options ?? {};
  return {
    keys: [first, ...(also ?? [])].map(({ csvColumn, field }) => ({
      csvColumn,
      field: field.replace(/^field\./, ''),
    })),
    mappings: spec.mappings.map((mapping) => ({
      ...mapping,
      target: mapping.target && fullName(mapping.target),
    })),
    options,
  };
}

export function specOf({ keys, mappings, options }: Choices, reading: FileOptions = {}): Spec {
  const [first = NO_KEY, ...also] = keys;
  return {
    uniqueKey: { ...first, ...(also.length > 0 && { also }) },
    mappings,
    options: { ...options, ...reading },
  };
}

export function isWhole({ csvColumn, field }: KeyInput): boolean {
  return csvColumn !== '' && field !== '';
}

export function isOfColumn({ csvColumn }: Pick<MappingInput, 'csvColumn'>, column: string): boolean {
  return Boolean(csvColumn) && columnName(csvColumn ?? '') === columnName(column);
}

/** Named, and only once. */
export function usableColumns(header: string[]): string[] {
  const names = header.map(columnName);
  return header.filter((_, at) => {
    const name = names[at];
    return name && names.indexOf(name) === names.lastIndexOf(name);
  });
}

/** Only what the form can show, in the file's order and spelling: nothing unseen may be written. */
export function visibleChoices(
  { keys, mappings, options }: Choices,
  columns: string[],
  targets: Targets,
): Choices {
  const places = new Map(columns.map((column, place) => [columnName(column), place]));
  const placeOf = ({ csvColumn }: Pick<MappingInput, 'csvColumn'>): number =>
    places.get(columnName(csvColumn ?? '')) ?? -1;
  const known = mappings.filter(({ target }) => !target || findTarget(targets, target));
  const fixes = options.fixes?.filter((fix) => placeOf(fix) >= 0);
  const spelt = (csvColumn: string): string => columns[placeOf({ csvColumn })] ?? csvColumn;
  const where = options.where?.map((condition) => ({ ...condition, csvColumn: spelt(condition.csvColumn) }));
  return {
    keys: keys.map((key) => ({
      csvColumn: columns[placeOf(key)] ?? '',
      field: targets.keys.includes(key.field) ? key.field : '',
    })),
    mappings: [
      ...known
        .filter((mapping) => placeOf(mapping) >= 0)
        .sort((a, b) => placeOf(a) - placeOf(b))
        .map((mapping) => ({
          ...mapping,
          csvColumn: columns[placeOf(mapping)],
          ...(mapping.per && { per: [mapping.per].flat().map(spelt) }),
        })),
      ...known.filter(({ csvColumn }) => !csvColumn),
    ],
    options: { ...options, fixes, where },
  };
}

/** Lines that give everyone items of the same list, in the same way, become one. */
function withListsJoined(mappings: MappingInput[], targets: Targets): MappingInput[] {
  const wayOf = ({ csvColumn, target, mode = 'add', exclusive = false }: MappingInput): string | undefined =>
    !csvColumn && findTarget(targets, target)?.kind === 'list' ? `${target} ${mode} ${exclusive}` : undefined;
  return mappings.flatMap((mapping) => {
    const lines = wayOf(mapping) ? mappings.filter((other) => wayOf(other) === wayOf(mapping)) : [];
    if (lines.length < 2) return mapping;
    return lines[0] === mapping ? { ...mapping, value: lines.flatMap(({ value }) => value).join(', ') } : [];
  });
}

/** Without the lines that were added and left empty. */
export function filledIn({ keys, mappings, options }: Choices, targets: Targets): Choices {
  return {
    keys: keys.filter(({ csvColumn, field }) => csvColumn || field),
    mappings: withListsJoined(
      mappings.filter(({ target }) => target),
      targets,
    ),
    options,
  };
}

/** What still has to be put right, in words. */
export function flawOf(t: Words, choices: Choices, targets: Targets): string | undefined {
  const { keys, mappings } = filledIn(choices, targets);
  if (keys.length === 0 || !keys.every(isWhole)) return t.columns.needKey;
  if (mappings.length === 0) return t.columns.needMapping;
  if (
    choices.mappings.some(
      ({ csvColumn, target, value }) => !csvColumn && target && String(value ?? '').trim() === '',
    )
  )
    return t.columns.needValue;
  const repeated = mappings.find(
    ({ target }, at) => mappings.findIndex((other) => other.target === target) !== at,
  );
  const twice = repeated?.csvColumn ? t.columns.targetTwice : t.columns.valueTwice;
  return repeated && twice(targetLabel(t, targets, repeated.target));
}
