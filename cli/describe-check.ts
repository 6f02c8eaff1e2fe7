// What a dry run has found, in words for a terminal.
import type { Validation } from '../vocabulary/reports.js';
import { clip, quote } from '../words/quoting.js';
import { counted, figure } from './format.js';
import { words } from './words/index.js';

const FAULTS_SHOWN = 10;
const VALUES_SHOWN = 5;
const CHANGES_SHOWN = 5;
const EFFECTS = ['filled', 'added', 'overwritten', 'cleared'] as const;

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines] : [];
}

function shown(value: unknown): string {
  return value === null ? words().blank : JSON.stringify(value);
}

/** Only a dry run knows the faulty values. */
export function describeFaults({ faults = [], faultyValues = [] }: Partial<Validation>): string[] {
  const rows = faults.slice(0, FAULTS_SHOWN).map(({ column, reason, count }): [number, string] => {
    const { values = [] } = faultyValues.find((own) => own.column === column && own.reason === reason) ?? {};
    const commonest = values
      .slice(0, VALUES_SHOWN)
      .map(({ value, count }) => `${quote(value)} ×${figure(count)}`);
    return [
      count,
      `${clip(column)}: ${words().reason(reason)}${commonest.length > 0 ? words().suchAs(commonest.join(', ')) : ''}`,
    ];
  });
  return section(words().faultyCells, counted(rows));
}

export function describeCheck(validation: Partial<Validation>): string[] {
  const { processed, willUpdate, removedFrom, reading, keys = [], targets = {}, changes = [] } = validation;
  if (!processed) return [];
  const found = keys.map(({ csvColumn, field, found }): [number, string] => [
    found,
    `${clip(csvColumn)} = ${field}`,
  ]);
  const effects = Object.entries(targets).map(([target, counts]) => {
    const told = EFFECTS.filter((effect) => effect !== 'added' || counts.added);
    return `  ${target}: ${told.map((effect) => words().effects[effect](figure(counts[effect]))).join(', ')}`;
  });
  const first = changes
    .slice(0, CHANGES_SHOWN)
    .map(({ row, target, from, to }) => `  ${words().row(row)}, ${target}: ${shown(from)} → ${shown(to)}`);
  return [
    ...(reading ? describeReading(reading) : []),
    ...(reading?.statuses ?? []).flatMap(({ column, values }) =>
      section(
        words().rowsBy(quote(column)),
        counted(values.map(({ value, count }) => [count, quote(value)])),
      ),
    ),
    ...section(words().foundByKey, counted(found)),
    ...section(words().targets, willUpdate || removedFrom ? effects : []),
    ...section(words().firstChanges, first),
  ];
}

function describeReading({ sheet, headerRow, dateOrders }: Validation['reading']): string[] {
  const facts = [
    sheet && words().sheet(quote(sheet)),
    headerRow !== undefined && words().header(headerRow),
    ...Object.entries(dateOrders).map(([column, order]) => words().dateOrder(quote(column), order)),
  ].filter(Boolean);
  return facts.length > 0 ? [words().readWith(facts.join(', '))] : [];
}
