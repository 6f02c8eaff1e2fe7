import { Command } from 'commander';
import { expect, test } from 'vitest';
import { keysFrom, mappingsFrom, withMappingFlags, withSettings } from '../../../cli/mapping-flags.js';
import { flagOf, givenOptions, withOptionFlags } from '../../../cli/option-flags.js';
import { jobOptionsSchema, MAPPING_OPTIONS } from '../../../vocabulary/spec.js';
import { projectFile } from '../../support/operator.js';
import { catalog } from '../rules/support.js';

const parsed = (line) =>
  withOptionFlags(withMappingFlags(new Command()), jobOptionsSchema).parse(line.split(' '), { from: 'user' });

function mappingsOf(line) {
  const flags = parsed(line).opts();
  return withSettings(mappingsFrom(flags), flags, catalog);
}

test('the manual names the flag of every option', () => {
  const flags = Object.keys({ ...MAPPING_OPTIONS, ...jobOptionsSchema.omit({ fixes: true }).shape }).map(
    flagOf,
  );
  expect(flags.filter((flag) => !projectFile('docs/importing.md').includes(`\`${flag}`))).toEqual([]);
});

test("a second key adds, and a job's options get their types", () => {
  const command = parsed(
    '--key A=B=email --key C=user_id --header-row 0 --again --sheet 2024 --delimiter tab',
  );
  expect(keysFrom(command.opts())).toEqual([
    { field: 'email', csvColumn: 'A=B' },
    { field: 'user_id', csvColumn: 'C' },
  ]);
  expect(givenOptions(command, jobOptionsSchema)).toEqual({
    headerRow: 0,
    again: true,
    sheet: '2024',
    delimiter: '\t',
  });
});

test('an option goes to the target, the column, or all that it fits, in that order', () => {
  const map = '--map N=firstname N=lastname P=custom.total P=custom.tier D=custom.joined';
  const options = '--part field.firstname=firstname --part N=lastname --combine p=sum --era buddhist';
  expect(mappingsOf(`${map} ${options} --mode lastname=set --mode fill --mode add`)).toEqual([
    { csvColumn: 'N', target: 'firstname', part: 'firstname', mode: 'fill' },
    { csvColumn: 'N', target: 'lastname', part: 'lastname', mode: 'set' },
    { csvColumn: 'P', target: 'custom.total', combine: 'sum', mode: 'add' },
    { csvColumn: 'P', target: 'custom.tier', mode: 'fill' },
    { csvColumn: 'D', target: 'custom.joined', era: 'buddhist', mode: 'fill' },
  ]);
});

test('values gather, and so do the items of a value', () => {
  const line =
    '--map L=custom.level --values L=ทอง=Gold L=-= --value custom.tier=a=b --value x=1 --value x=2';
  expect(mappingsFrom(parsed(line).opts()).slice(1)).toEqual([
    { value: 'a=b', target: 'custom.tier' },
    { value: ['1', '2'], target: 'x' },
  ]);
  expect(mappingsOf(line.split(' --value ')[0])[0].values).toEqual({ ทอง: 'Gold', '-': null });
});

test('separators gather, and those of a column outrank those of all', () => {
  const lists = { ...catalog, attributes: ['a', 'b'].map((key) => ({ key, dataType: 'list' })) };
  const flags = parsed(
    '--map A=custom.a B=custom.b --separators A=; --separators , --separators A=\\n',
  ).opts();
  expect(withSettings(mappingsFrom(flags), flags, lists).map(({ separators }) => separators)).toEqual([
    [';', '\n'],
    [','],
  ]);
});

test.each([
  ['--map T=custom.tier --mode sometimes', /--mode: .*"fill"/],
  ['--map T=custom.tier --values ทอง=Gold', /COLUMN=FROM=TO/],
  ['--map T=custom.tier --combine custom.total=sum', /"custom.total", which is not mapped/],
  ['--value event-dec', /TARGET=VALUE/],
])('%s is refused', (line, cause) => {
  expect(() => mappingsOf(line)).toThrow(cause);
});

test('conditions gather by their column, and the columns of an id by their mapping', () => {
  const command = parsed(
    '--where S=paid --where B=a=b --where S= --corrects 7 --map T=custom.total --per T=Order --per T=Item',
  );
  expect(givenOptions(command, jobOptionsSchema)).toEqual({
    where: [
      { csvColumn: 'B', in: ['a=b'] },
      { csvColumn: 'S', in: ['paid', ''] },
    ],
    corrects: 7,
  });
  expect(withSettings(mappingsFrom(command.opts()), command.opts(), catalog)[0].per).toEqual([
    'Order',
    'Item',
  ]);
});

test('the blank cell can be given a value', () => {
  expect(mappingsOf('--map Consent=custom.vip --values Consent==false')[0].values).toEqual({ '': 'false' });
});
