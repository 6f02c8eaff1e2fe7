import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withListedIds } from '../../../features/friend-import/id-column.js';
import { fileOf, inline, row, workbookOf } from './support.js';

const [A, B, C] = ['a1', 'b2', 'c3'].map((pair) => `U${pair.repeat(16)}`);
const TYPO = A.slice(0, -1);

/** Each entry as `row:id`, or as `row flaw:text`. */
function read(content, options = {}) {
  return withListedIds(fileOf(content), options, async (batches) => {
    const entries = [];
    for await (const batch of batches)
      entries.push(...batch.map(({ row, text, flaw }) => `${row}${flaw ? ` ${flaw}` : ''}:${text}`));
    return entries;
  });
}

it.each([
  ['no header', `${A}\n\n\u200B${A.toUpperCase()} `, [`1:${A}`, `3:${A}`]],
  ['a header', `userId\nbad\n${A}`, ['2 no_id:bad', `3:${A}`]],
  ['a title and a header', `Friends\nLINE User ID\n${A}`, [`3:${A}`]],
  ['a letterhead and a header', `Nan Coffee\n02-123-4567\n\nLINE User ID\n${A}`, [`5:${A}`]],
  ['a title and a wider header', `Friends\nName;Who\nAnn;${A}\nBee;`, [`3:${A}`, '4 no_id:']],
  ['a heading below a mistyped id', `${TYPO}\nid\n${A}`, [`1 no_id:${TYPO}`, '2 no_id:id', `3:${A}`]],
  ['a blank first id', `Ann,Gold,\nBee,Gold,${A}`, ['1 no_id:Ann Gold', `2:${A}`]],
  ['a mistyped first id beside a name', `Ann\t${TYPO}\nBee\t${A}`, [`1 no_id:${TYPO}`, `2:${A}`]],
  ['a bad first id beside a name', `Somchai,somchai_line\nBee,${A}`, ['1 no_id:somchai_line', `2:${A}`]],
  ['ids further left, further down', `Id|Referrer\nx|${A}\n${B}|y`, ['2 no_id:x', `3:${B}`]],
  ['a second column of ids', `Id,Referrer\n${A},${C}\nbad,${C}`, [`2:${A}`, '3 no_id:bad']],
  ['a second column of ids and no header', `${A},${C}\n${B},${C}`, [`1:${A}`, `2:${B}`]],
  ['an id in a note left of the ids', `Note,Id\nsent by ${C},${A}\nsent by ${C},`, [`2:${A}`, '3 no_id:']],
  ['a row that a comma has shifted', `Name,Id\nAnn,${A}\nLee, Bee,${B}`, [`2:${A}`, `3:${B}`]],
  ['quoted cells', `Name,Address,Id\n"Lee, Ann","1 Nan Road\nNan",${A}`, [`2:${A}`]],
  ['names on some lines', `${A}\nBee, ${B}\n${C} Cee\nDee`, [`1:${A}`, `2:${B}`, `3:${C}`, '4 no_id:Dee']],
  ['ids along one line', `${A}, ${B} ${C};${A}`, [`1:${A}`, `1:${B}`, `1:${C}`]],
  ['a JSON list', JSON.stringify([A, B]), [`1:${A}`, `1:${B}`]],
  ['two ids among words', `${A}\n${B} sent by ${C}`, [`1:${A}`, `2 several_ids:${B} sent by ${C}`]],
  ['an id that is too long', `${A}\n${B}0\nx${B}`, [`1:${A}`, `2 no_id:${B}0`, `3 no_id:x${B}`]],
  ['a link', `${A}\nhttps://chat.example/${B}`, [`1:${A}`, `2 no_id:https://chat.example/${B}`]],
  ['a stray quote', `"${A}\n${B}`, [`1:${A}`, `2:${B}`]],
  ['a stray quote in a table', `Ann,${A}\nBee,"${B}`, [`1:${A}`, `2:${B}`]],
  ['quotes round the whole list', `"${A}\nbad\n${B}"`, [`1:${A}`, '2 no_id:bad', `3:${B}`]],
  ['ditto marks', `"Id","Shop"\n${A},"\n${B},"\n${C},Nan`, [`2:${A}`, `3:${B}`, `4:${C}`]],
])('reads a file with %s', async (_, file, entries) => {
  expect(await read(file)).toEqual(entries);
});

it.each([
  ...['id', 'UID', 'user_id', 'LINE User ID', 'lineUserId', 'line_uid_2024', 'User ID (required)', 'Friends'],
  ...['ไอดีไลน์', 'รหัสผู้ใช้', 'LINE ID ของลูกค้า', 'รายชื่อเพื่อน', 'ユーザーID', '用戶ID'],
])('%s is a header', async (heading) => {
  expect(await read(`${heading}\n${A}`)).toEqual([`2:${A}`]);
});

it.each([
  ...['somchai_line', 'somchai_id', 'david', 'user_2024', 'new_user', 'id1234', '@shop', 'Who', 'สมชาย'],
  ...['ไอดี somchai', 'U123', TYPO, '081-234-5678', 'ann@example.com'],
])('%s is a bad first row', async (text) => {
  expect(await read(`${text}\n${A}\n${B}`)).toEqual([`1 no_id:${text}`, `2:${A}`, `3:${B}`]);
});

it.each([
  [0, `userId\n${A}`, ['1 no_id:userId', `2:${A}`]],
  [0, `${A},${B}\n${C},${A}`, [`1:${A}`, `1:${B}`, `2:${C}`, `2:${A}`]],
  [1, `Who\n${A}`, [`2:${A}`]],
  [2, `${C},is our own id\nWho,Which\nAnn,${A}`, [`3:${A}`]],
])('headerRow %i decides in %j', async (headerRow, file, entries) => {
  expect(await read(file, { headerRow })).toEqual(entries);
});

it('gives every line of a list one entry, however its id is dressed', async () => {
  const dress = fc.constantFrom(
    ...['#', '"#"', "'#',", '"#",', '“#”', '[#]', '(#)', '<#>', '1. #', '12) #', '- #', '"#', '#"', '="#"'],
    ...[
      'สมชาย #',
      'สมชาย#',
      '#\tAnn',
      'Ann, #',
      'Ann: #',
      '"Bee" Lee;#',
      '# | Ann',
      'somchai_line',
      '"ann',
      'bee"',
      'a,b',
    ],
  );
  const property = fc.asyncProperty(
    fc.array(dress, { maxLength: 12 }),
    fc.constantFrom('\n', '\r\n'),
    async (dresses, lineEnd) => {
      const lines = [...dresses, '#'].map((text, index) => ({
        text,
        id: `U${String(index).padStart(32, '0')}`,
      }));
      const entries = await read(lines.map(({ text, id }) => text.replace('#', id)).join(lineEnd));
      expect(entries.map((entry) => entry.replace(/ no_id:.*/s, ''))).toEqual(
        lines.map(({ text, id }, index) => (text.includes('#') ? `${index + 1}:${id}` : `${index + 1}`)),
      );
    },
  );
  await fc.assert(property, { seed: 12, numRuns: 500 });
});

it('finds an id that is far down', async () => {
  const entries = await read(`Name;Id\n${'a,b,c;bad\n'.repeat(20_000)}Ann;${A}`);
  expect([entries.length, entries[0], entries.at(-1)]).toEqual([20_001, '2 no_id:bad', `20002:${A}`]);
});

it('survives a stray quote that is far down', async () => {
  const entries = await read(`${`${A}\n`.repeat(20_000)}"${B}\n${C}`);
  expect([entries.length, ...entries.slice(-2)]).toEqual([20_002, `20001:${B}`, `20002:${C}`]);
});

it('reads a workbook, and its hidden rows only if told to', async () => {
  const hidden = `<row hidden="1">${inline('Cee')}${inline(C)}</row>`;
  const workbook = await workbookOf(row('Name', 'Id') + row('Ann', A) + row('Bee') + hidden);
  expect(await read(workbook)).toEqual([`2:${A}`, '3 no_id:', `4 hidden:${C}`]);
  expect(await read(workbook, { hiddenRows: 'import' })).toEqual([`2:${A}`, '3 no_id:', `4:${C}`]);
});

it.each([
  ['empty_file', ' \n'],
  ['empty_file', 'userId\n'],
  ['missing_column', 'userId\nann\n'],
  ['missing_column', 'somchai_line\n'],
  ['missing_column', '"ann\nbee\n'],
])('throws %s for %j', async (code, file) => {
  await expect(read(file)).rejects.toMatchObject({ code });
});

it('reads more ids along one line than a table may have columns', async () => {
  const ids = Array.from({ length: 3000 }, (_, index) => `U${String(index).padStart(32, '0')}`);
  expect(await read(ids.join(', '), { headerRow: 0 })).toEqual(ids.map((id) => `1:${id}`));
});
