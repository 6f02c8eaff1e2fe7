// What a dry run has found, in words for a terminal.
import type { Validation } from '../vocabulary/reports.js';
import { clip, quote } from '../words/quoting.js';
import { counted, figure } from './format.js';

const FAULTS_SHOWN = 10;
const VALUES_SHOWN = 5;
const CHANGES_SHOWN = 5;

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines] : [];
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
      `${clip(column)}: ${reason}${commonest.length > 0 ? `, such as ${commonest.join(', ')}` : ''}`,
    ];
  });
  return section('Faulty cells', counted(rows));
}

export function describeCheck(validation: Partial<Validation>): string[] {
  const { processed, willUpdate, removedFrom, reading, keys = [], targets = {}, changes = [] } = validation;
  if (!processed) return [];
  const found = keys.map(({ csvColumn, field, found }): [number, string] => [
    found,
    `${clip(csvColumn)} = ${field}`,
  ]);
  const effects = Object.entries(targets).map(
    ([target, { filled, added, overwritten, cleared }]) =>
      `  ${target}: ${figure(filled)} filled, ${added ? `${figure(added)} added to, ` : ''}${figure(overwritten)} overwritten, ${figure(cleared)} cleared`,
  );
  const first = changes
    .slice(0, CHANGES_SHOWN)
    .map(
      ({ row, target, from, to }) =>
        `  ${row === 0 ? 'not in the file' : `row ${row}`}, ${target}: ${JSON.stringify(from)} → ${JSON.stringify(to)}`,
    );
  return [
    ...(reading ? describeReading(reading) : []),
    ...(reading?.statuses ?? []).flatMap(({ column, values }) =>
      section(`Rows by ${quote(column)}`, counted(values.map(({ value, count }) => [count, quote(value)]))),
    ),
    ...section('Rows found by each key', counted(found)),
    ...section('Targets', willUpdate || removedFrom ? effects : []),
    ...section('First changes', first),
  ];
}

function describeReading({ sheet, headerRow, dateOrders }: Validation['reading']): string[] {
  const facts = [
    sheet && `sheet ${quote(sheet)}`,
    headerRow !== undefined && (headerRow === 0 ? 'no header' : `the header in row ${headerRow}`),
    ...Object.entries(dateOrders).map(([column, order]) => `${quote(column)} as ${order}`),
  ].filter(Boolean);
  return facts.length > 0 ? [`Read with ${facts.join(', ')}`] : [];
}
