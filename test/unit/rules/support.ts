import { createCellReader } from '../../../rules/cells/read.js';
import { type Findings, Survey } from '../../../rules/columns/survey.js';
import type { Catalog, Key, Locale, Mapping } from '../../../rules/plan/plan.js';
import type { Cell, Row } from '../../../rules/table.js';
import { Fault } from '../../../vocabulary/faults.js';

export const SEEDED = { seed: 20240315, numRuns: 500 };

export const TH: Locale = { country: 'TH', timeZone: 'Asia/Bangkok', today: '2026-12-31' };
export const JP: Locale = { country: 'JP', timeZone: 'Asia/Tokyo', today: '2026-12-31' };
export const TW: Locale = { country: 'TW', timeZone: 'Asia/Taipei', today: '2026-12-31' };

export const catalog: Catalog = {
  fields: [
    { name: 'display_name', maxLength: null },
    { name: 'firstname', maxLength: 5 },
    { name: 'lastname', maxLength: 100 },
    { name: 'email', maxLength: 30 },
    { name: 'mobile_no', maxLength: 20 },
  ],
  attributes: [
    { key: 'tier', label: 'ระดับสมาชิก', dataType: 'string', options: null },
    { key: 'member_id', label: null, dataType: 'string', options: null },
    { key: 'total', label: 'Total Spend', dataType: 'number', options: null },
    { key: 'joined', label: null, dataType: 'date', options: null },
    { key: 'vip', label: null, dataType: 'boolean', options: null },
    { key: 'level', label: null, dataType: 'select', options: ['Gold', 'Rose Gold', 'vip', 'VIP', 1, null] },
  ],
};

export const catalogWithTags: Catalog = {
  ...catalog,
  attributes: [...catalog.attributes, { key: 'tags', label: null, dataType: 'list', options: null }],
};

const TARGETS: Record<string, Partial<Mapping>> = {
  email: { kind: 'email', maxLength: 30 },
  mobile_no: { kind: 'phone' },
  firstname: { maxLength: 5 },
  'custom.total': { kind: 'number' },
  'custom.joined': { kind: 'date' },
  'custom.vip': { kind: 'boolean' },
  'custom.level': { kind: 'select', options: ['Gold', 'Rose Gold', 'vip', 'VIP', '1'] },
  'custom.tags': { kind: 'list' },
};

/** A plan's mapping. A target that is not listed above holds text. */
export function mappingFor(target: string, options: Partial<Mapping> = {}): Mapping {
  const name = target.replace('custom.', '');
  return {
    column: 'Column',
    target: { store: name === target ? 'field' : 'custom', name },
    kind: 'text',
    ...(!options.mode && { mode: 'set', modeIsDefault: true }),
    ...TARGETS[target],
    ...options,
  };
}

export const keyOf = (kind: Key['kind']): Key => ({
  column: 'Key',
  target: { store: 'field', name: kind },
  kind,
});

/** The findings, as they are stored, for a file of two columns whose first is mapped. */
export function surveyOf(mapping: Mapping, rows: Omit<Row, 'number'>[], locale = TH): Findings {
  const layout = { header: ['Column', 'Phone'], keyIndex: 1, mappingIndexes: [0] };
  const survey = new Survey({ key: keyOf('phone'), mappings: [mapping], locale }, layout);
  for (const [index, row] of rows.entries()) survey.see({ number: index + 2, ...row });
  return JSON.parse(JSON.stringify(survey.findings()));
}

/** What each cell of a column gives, after the survey of them all: its value or its fault. */
export function readingsOf(target: string, cells: Cell[], options = {}, locale = TH) {
  const mapping = mappingFor(target, options);
  const { evidence } = surveyOf(
    mapping,
    cells.map((cell) => ({ cells: [cell, ''] })),
    locale,
  );
  return cells.map(createCellReader(mapping, locale, evidence[0]));
}

export const orReason = (reading) => (reading instanceof Fault ? reading.reason : reading);
export const orCode = (reading) => (reading instanceof Fault ? reading.code : reading);

export function readColumn(target: string, cells: Cell[], options = {}, locale = TH) {
  return readingsOf(target, cells, options, locale).map(orReason);
}

export function readCell(target: string, cell: Cell, locale = TH) {
  return readColumn(target, [cell], {}, locale)[0];
}

/** As `readCell`, but with options, and a fault keeps its variant. */
export function readWith(target: string, cell: Cell, options = {}) {
  return orCode(readingsOf(target, [cell], options)[0]);
}

export function withDigits(text: string, zero: string) {
  return text.replace(/\d/g, (digit) => String.fromCharCode(zero.charCodeAt(0) + Number(digit)));
}
