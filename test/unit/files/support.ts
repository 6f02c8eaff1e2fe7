import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { openTable } from '../../../files/table.js';

/** A file handle over bytes in memory. Its reads return at most `sizes` bytes, in turn. */
export function fileOf(content, sizes = [Infinity]) {
  const bytes = Buffer.from(content);
  let reads = 0;
  return {
    stat: async () => ({ size: bytes.length }),
    read: async (target, offset, length, position) => {
      const end = position + Math.min(length, sizes[reads++ % sizes.length]);
      return { buffer: target, bytesRead: bytes.subarray(position, end).copy(target, offset) };
    },
  };
}

export async function readTable(content, columns = ['Phone', 'Tier'], options = {}, sizes = undefined) {
  const { batches, ...table } = await openTable(fileOf(content, sizes), columns, options);
  const rows = [];
  for await (const batch of batches) rows.push(...batch);
  return { ...table, rows };
}

/** Each data row as its number followed by its cells. */
export async function readRows(content, columns = undefined, options = undefined) {
  return (await readTable(content, columns, options)).rows.map(({ number, cells }) => [number, ...cells]);
}

export const windows874 = (text) =>
  Buffer.from([...text].map((c) => c.charCodeAt(0) - (c >= 'ก' ? 0xd60 : 0)));

export function zipOf(parts, options = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(parts)) zip.addBuffer(Buffer.from(content), name, options);
  zip.end();
  return buffer(zip.outputStream);
}

export const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
export const row = (...texts) => `<row>${texts.map(inline).join('')}</row>`;

/** The parts of a workbook. `sheets` are `[attributes, rows' XML]`. */
export function workbookParts({ sheets, strings = '', styles = '', settings = '', merges = [] }) {
  const relation = (id, type, target) =>
    `<Relationship Id="${id}" Type="http://schemas.example/relationships/${type}" Target="${target}"/>`;
  // Part names run against the sheets' order, as after a user has dragged the tabs.
  const path = (index) => `worksheets/sheet${sheets.length - index}.xml`;
  return {
    '_rels/.rels': `<Relationships>${relation('r', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook xmlns:r="r">${settings}<sheets>${sheets
      .map(([attributes], index) => `<sheet ${attributes} r:id="s${index}"/>`)
      .join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${sheets
      .map((_, index) => relation(`s${index}`, 'worksheet', path(index)))
      .join(
        '',
      )}${relation('t', 'sharedStrings', '/xl/Texts.xml')}${relation('u', 'styles', 'styles.xml')}</Relationships>`,
    ...Object.fromEntries(
      sheets.map(([, rows], index) => [
        `xl/${path(index)}`,
        `<worksheet><sheetData>${rows}</sheetData>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</worksheet>`,
      ]),
    ),
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    'xl/Texts.xml': `<sst>${strings}</sst>`,
  };
}

export const workbookOf = (rows, rest = {}) =>
  zipOf(workbookParts({ sheets: [['name="Data"', rows]], ...rest }));
