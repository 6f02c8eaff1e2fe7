import { makePlan } from '../../../rules/make-plan.js';
import type { Catalog, Locale } from '../../../rules/plan.js';
import { createRowChecker } from '../../../rules/row-check.js';
import { Survey } from '../../../rules/survey.js';
import type { Cell } from '../../../rules/table.js';
import { Fault } from '../../../vocabulary/faults.js';

export const SEEDED = { seed: 20240315, numRuns: 500 };

export const TH: Locale = { country: 'TH', timeZone: 'Asia/Bangkok' };
export const JP: Locale = { country: 'JP', timeZone: 'Asia/Tokyo' };
export const TW: Locale = { country: 'TW', timeZone: 'Asia/Taipei' };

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

type Columns = Record<string, { target: string } & Record<string, unknown>>;

/** A checker for a file whose first column is Phone, after the survey of its rows. */
export function checkerFor(columns: Columns, rows: Cell[][], locale = TH) {
  const names = Object.keys(columns);
  const mappings = names.map((csvColumn) => ({ csvColumn, ...columns[csvColumn] }));
  const plan = makePlan({ field: 'mobile_no', csvColumn: 'Phone' }, mappings, catalog, locale);
  const layout = { header: ['Phone', ...names], keyIndex: 0, mappingIndexes: names.map((_, i) => i + 1) };
  const survey = new Survey(plan, layout);
  for (const [index, cells] of rows.entries()) survey.see({ number: index + 2, cells });
  return createRowChecker(plan, layout, JSON.parse(JSON.stringify(survey.findings())));
}

/** What each cell of a column gives: its value, or its row's reason. */
export function readColumn(target: string, cells: Cell[], options = {}, locale = TH) {
  const rows = cells.map((cell) => ['0812345678', cell]);
  const checker = checkerFor({ Column: { target, ...options } }, rows, locale);
  return rows
    .map((row) => checker.check(row, 'one'))
    .map((got) => (got instanceof Fault ? got.reason : got[0]));
}

export function readCell(target: string, cell: Cell, locale = TH) {
  return readColumn(target, [cell], {}, locale)[0];
}

export function withDigits(text: string, zero: string) {
  return text.replace(/\d/g, (digit) => String.fromCharCode(zero.charCodeAt(0) + Number(digit)));
}
