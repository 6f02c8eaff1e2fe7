import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { SHEET_NAMESPACE, textElement, workbookParts, XML_PROLOG } from '../files/xlsx/parts.js';
import { columnLetters } from '../rules/table.js';

const PIECE_LENGTH = 64 * 1024;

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

  for (const [name, xml] of Object.entries(workbookParts('Sheet1', 'sharedStrings')))
    addStreamed(name, [xml]);
  addStreamed('xl/worksheets/sheet1.xml', sheetXml(rows, strings));
  addStreamed('xl/sharedStrings.xml', stringsXml(strings));
  zip.end();
  await pipeline(output, createWriteStream(path));
}

function* sheetXml(rows: Iterable<(string | number)[]>, strings: Map<string, number>): Generator<string> {
  yield `<worksheet xmlns="${SHEET_NAMESPACE}"><sheetData>`;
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
  yield `<sst xmlns="${SHEET_NAMESPACE}" uniqueCount="${strings.size}">`;
  for (const text of strings.keys()) yield `<si>${textElement(text)}</si>`;
  yield '</sst>';
}

function* inPieces(xml: Iterable<string>): Generator<Buffer> {
  let piece = XML_PROLOG;
  for (const text of xml) {
    piece += text;
    if (piece.length < PIECE_LENGTH) continue;
    yield Buffer.from(piece);
    piece = '';
  }
  yield Buffer.from(piece);
}
