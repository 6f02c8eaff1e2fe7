import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inline, readRows, readTable, row, workbookOf, workbookParts, zipOf } from './support.js';

const HEADER = row('Phone', 'Tier');
const hidden = (xml) => xml.replace('<row>', '<row hidden="1">');
const numbered = (number, xml) => xml.replace('<row>', `<row r="${number}">`);

describe('merged cells', () => {
  it('give their value to each row, also to one that the file leaves out or that holds a covered value', async () => {
    const rows = HEADER + row('1', 'Gold') + numbered(4, row('3', 'covered')) + row('4', 'a');
    const book = await workbookOf(rows, { merges: ['A5:A6', 'B2:C4', 'A9:B9', 'A20:A30'] });
    expect((await readTable(book)).rows).toEqual([
      { number: 2, cells: ['1', 'Gold'], marks: { merged: { 1: 2 } } },
      { number: 3, cells: ['', 'Gold'], marks: { merged: { 1: 2 } } },
      { number: 4, cells: ['3', 'Gold'], marks: { merged: { 1: 2 } } },
      { number: 5, cells: ['4', 'a'], marks: { merged: { 0: 5 } } },
      { number: 6, cells: ['4', ''], marks: { merged: { 0: 5 } } },
    ]);
  });

  it.each([
    [['Phone', 'Tier'], {}, 2],
    [['Phone'], {}, 2],
    [['Phone'], { headerRow: 1 }, 1],
  ])('make a header two rows high, for %j with %j', async (columns, options, headerRow) => {
    const book = await workbookOf(row('Phone', 'Card') + row('', 'Tier') + row('1', 'a'), {
      merges: ['A1:A2'],
    });
    expect(await readTable(book, columns, options)).toMatchObject({
      headerRow,
      rows: [{ number: 3, cells: ['1', 'a'] }],
    });
  });

  it('lose no row to a label that runs down from the header', async () => {
    const book = await workbookOf(row('Shop', 'Phone', 'Tier') + row('', '1', 'a'), { merges: ['A1:A2'] });
    expect(await readRows(book)).toEqual([[2, 'Shop', '1', 'a']]);
  });

  it('are found in any order, however the bytes are split', async () => {
    const heights = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 90, size: 'max' });
    await fc.assert(
      fc.asyncProperty(heights, fc.integer({ min: 20, max: 500 }), async (heights, size) => {
        const tiers = heights.flatMap((height, group) => Array(height).fill(`t${group}`));
        const rows = tiers.map((tier, index) => row('1', tiers.indexOf(tier) === index ? tier : ''));
        const merges = [...new Set(tiers)].map(
          (tier) => `B${tiers.indexOf(tier) + 2}:B${tiers.lastIndexOf(tier) + 2}`,
        );
        const parts = workbookParts({
          sheets: [['name="A"', HEADER + rows.join('')]],
          merges: merges.sort(),
        });
        const table = await readTable(await zipOf(parts, { compress: false }), undefined, {}, [size]);
        expect(table.rows.map(({ cells }) => cells[1])).toEqual(tiers);
      }),
      { seed: 5, numRuns: 20 },
    );
  });
});

describe('hidden rows', () => {
  const rows = `${hidden(HEADER)}${hidden(row('1', 'a'))}<row hidden="1"/><row ht="0" customHeight="1">${inline('2')}</row>${row('3')}`;

  it.each([
    [undefined, { hidden: true }],
    ['import', undefined],
  ])(
    'are marked unless hiddenRows is import (%s); a hidden header serves, and a blank row is none',
    async (hiddenRows, marks) => {
      const table = await readTable(await workbookOf(rows), undefined, { hiddenRows });
      expect(table.rows.map((row) => [row.number, row.marks])).toEqual([
        [2, marks],
        [4, marks],
        [5, undefined],
      ]);
    },
  );

  it('give way to a header that can be seen', async () => {
    const book = await workbookOf(hidden(HEADER) + row('Tier', 'Phone') + row('a', '1'));
    expect(await readTable(book)).toMatchObject({ headerRow: 2, indexes: [1, 0] });
  });
});

describe('cells beside the table', () => {
  it('are ignored beyond an empty column, and kept where they adjoin it', async () => {
    const rows = HEADER + row('1', 'a', '', 'note') + row('', '', '', 'note') + row('2', 'b', 'c');
    expect(await readRows(await workbookOf(rows))).toEqual([
      [2, '1', 'a'],
      [4, '2', 'b', 'c'],
    ]);
  });

  it("are ignored when they begin in the header's row", async () => {
    const rows =
      row('Phone', 'Tier', '', 'Totals') + row('1', 'a', '', 'Gold', '5') + row('', '', '', 'Silver', '2');
    expect(await readRows(await workbookOf(rows))).toEqual([[2, '1', 'a', '', 'Gold']]);
  });

  it('are read if the job uses them', async () => {
    const rows = row('Phone', '', 'Tier') + row('1', '', 'a') + row('', '', 'b');
    expect(await readRows(await workbookOf(rows))).toHaveLength(2);
  });
});

describe('a row in several elements', () => {
  const piece = (reference, text, attributes = '') =>
    `<row r="${reference.slice(1)}" ${attributes}>${inline(text).replace('<c', `<c r="${reference}"`)}</row>`;
  const header = piece('A1', 'Phone') + piece('B1', 'Tier');

  it('is one row, whatever the order of its cells and wherever a read ends', async () => {
    const numbers = Array.from({ length: 1000 }, (_, index) => index + 2);
    const rows = numbers.map((n) => `${piece(`B${n}`, `t${n}`)}<row r="${n}"/>${piece(`A${n}`, `p${n}`)}`);
    expect(await readRows(await workbookOf(header + rows.join('')))).toEqual(
      numbers.map((n) => [n, `p${n}`, `t${n}`]),
    );
  });

  it('is hidden if any of them is, and may repeat a cell', async () => {
    const rows = piece('A2', '081', 'hidden="1"') + piece('A2', '081') + piece('B2', 'Gold');
    expect((await readTable(await workbookOf(header + rows))).rows).toEqual([
      { number: 2, cells: ['081', 'Gold'], marks: { hidden: true } },
    ]);
  });

  it('is damaged if they give one cell two values', async () => {
    const file = await workbookOf(header + piece('A2', '081') + piece('A2', '082'));
    await expect(readRows(file)).rejects.toThrow('damaged or incomplete at row 2');
  });
});
