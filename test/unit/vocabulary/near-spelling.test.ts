import { expect, test } from 'vitest';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { parseInput } from '../../../vocabulary/input.js';
import { parseImportMessage } from '../../../vocabulary/messages.js';
import { nearSpellingIn } from '../../../vocabulary/near-spelling.js';
import { specSchema } from '../../../vocabulary/spec.js';
import { catalog, TH } from '../rules/support.js';

test.each([
  ['wher', 'where'],
  ['wehre', 'where'],
  ['Mode', 'mode'],
  ['DATE_ORDER', 'dateOrder'],
  ['date-ordr', 'dateOrder'],
  ['Values', 'values'],
  ['where', undefined],
  ['when', undefined],
  ['dataType', undefined],
  ['id', undefined],
  ['', undefined],
])('%j is taken to mean %s', (given, meant) => {
  const names = ['where', 'mode', 'dateOrder', 'value', 'values', 'per'];
  expect(nearSpellingIn({ [given]: 1 }, names)?.meant).toBe(meant);
});

const KEY = { field: 'mobile_no', csvColumn: 'Phone' };
const MAPPING = { csvColumn: 'Tier', target: 'custom.tier' };
const asSpec = (spec) => () =>
  parseInput(specSchema, { uniqueKey: KEY, mappings: [MAPPING], ...spec }, 'spec');
const asRow =
  ({ uniqueKey = KEY, mappings = [MAPPING] }) =>
  () =>
    makePlan(uniqueKey, mappings, catalog, TH);

test.each([
  ['mode', { mappings: [{ ...MAPPING, Mode: 'fill' }] }],
  ['also', { uniqueKey: { ...KEY, alos: [] } }],
  ['csvColumn', { uniqueKey: { ...KEY, also: [{ ...KEY, csv_column: 'Mail' }] } }],
])("a near spelling of %s is refused in a spec and in the CMS's row", (meant, given) => {
  for (const read of [asSpec(given), asRow(given)]) expect(read).toThrow(`Did you mean "${meant}"?`);
});

test.each([
  ['duplicate', 'duplicates'],
  ['fixs', 'fixes'],
  ['header_row', 'headerRow'],
])('the option %s is refused in a spec and in a message', (given, meant) => {
  const options = { [given]: 1 };
  for (const read of [asSpec({ options }), () => parseImportMessage({ importMappingJobId: 1, options })])
    expect(read).toThrow(`There is no option "${given}". Did you mean "${meant}"?`);
});

test("the other fields of the CMS's row are ignored", () => {
  const more = { id: 3, label: 'Tier', type: 'custom', Mode: null };
  expect(asRow({ uniqueKey: { ...KEY, ...more }, mappings: [{ ...MAPPING, ...more }] })()).toEqual(
    asRow({})(),
  );
});
