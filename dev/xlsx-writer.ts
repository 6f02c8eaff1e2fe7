import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { columnLetters } from '../rules/table.js';

const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PIECE_LENGTH = 64 * 1024;

const FIXED_PARTS = {
  '[Content_Types].xml':
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>` +
    `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>` +
    `<Override PartName="/xl/sharedStrings.xml" ContentType="${TYPE}.sharedStrings+xml"/></Types>`,
  '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
  'xl/workbook.xml':
    `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">` +
    '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
  'xl/_rels/workbook.xml.rels': relationships({
    worksheet: 'worksheets/sheet1.xml',
    sharedStrings: 'sharedStrings.xml',
  }),
};

/** Writes one sheet as Excel does: each distinct text once, in a part that follows the sheet. */
export async function writeXlsx(path: string, rows: Iterable<(string | number)[]>): Promise<void> {
  const strings = new Map<string, number>();
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const addStreamed = (name: string, xml: Iterable<string>): void =>
    zip.addReadStreamLazy(name, (start) =>
      start(
        null,
        Readable.from(inPieces(xml)).on('error', (error) => output.destroy(error)),
      ),
    );

  for (const [name, xml] of Object.entries(FIXED_PARTS)) addStreamed(name, [xml]);
  addStreamed('xl/worksheets/sheet1.xml', sheetXml(rows, strings));
  addStreamed('xl/sharedStrings.xml', stringsXml(strings));
  zip.end();
  await pipeline(output, createWriteStream(path));
}

function relationships(targets: Record<string, string>): string {
  const items = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function* sheetXml(rows: Iterable<(string | number)[]>, strings: Map<string, number>): Generator<string> {
  yield `<worksheet xmlns="${MAIN}"><sheetData>`;
  let number = 0;
  for (const row of rows) {
    number++;
    const cells = row.map((cell, index) => {
      const reference = columnLetters(index) + number;
      if (cell === '') return '';
      if (typeof cell === 'number') return `<c r="${reference}"><v>${cell}</v></c>`;
      if (!strings.has(cell)) strings.set(cell, strings.size);
      return `<c r="${reference}" t="s"><v>${strings.get(cell)}</v></c>`;
    });
    yield `<row r="${number}">${cells.join('')}</row>`;
  }
  yield '</sheetData></worksheet>';
}

function* stringsXml(strings: Map<string, number>): Generator<string> {
  yield `<sst xmlns="${MAIN}" uniqueCount="${strings.size}">`;
  for (const text of strings.keys()) {
    yield `<si><t${text === text.trim() ? '' : ' xml:space="preserve"'}>${escapeText(text)}</t></si>`;
  }
  yield '</sst>';
}

function escapeText(text: string): string {
  return text
    .replace(
      /_(?=x[0-9A-Fa-f]{4})|[^\t\n -\ufffd]/g,
      (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

function* inPieces(xml: Iterable<string>): Generator<Buffer> {
  let piece = PROLOG;
  for (const text of xml) {
    piece += text;
    if (piece.length < PIECE_LENGTH) continue;
    yield Buffer.from(piece);
    piece = '';
  }
  yield Buffer.from(piece);
}
