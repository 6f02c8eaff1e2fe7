// A workbook of one sheet, streamed. The libraries that write XLSX either hold the sheet in memory or, in ExcelJS's
// case, do not wait for a slow reader.

import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { SHEET_NAMESPACE, textElement, workbookParts, XML_PROLOG } from '../../../files/xlsx/parts.js';
import { stampOf } from '../../../rules/exported/format.js';
import { FIRST_SAFE_DAY } from '../../../rules/exported/spellings.js';
import { columnLetters } from '../../../rules/table.js';
import { cellOf } from '../rules/columns.js';
import type { Sheet } from './sheet.js';
import { storedText } from './sheet.js';

/** Places in `cellXfs`. Blank cells have their column's too, so that a phone which is typed in keeps its zero. */
const STYLE = { number: 0, text: 1, date: 2, heading: 3, stamp: 4 };
const STYLES = `<styleSheet xmlns="${SHEET_NAMESPACE}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/></numFmts>
<fonts count="3"><font><sz val="11"/><name val="Tahoma"/></font><font><b/><sz val="11"/><name val="Tahoma"/></font><font><sz val="9"/><color rgb="FF999999"/><name val="Tahoma"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="5">${[xf(0, 0), xf(49, 0), xf(164, 0), xf(49, 1), xf(49, 2)].join('')}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
const PIECE_LENGTH = 256 * 1024;
const WIDTHS = { id: 38, least: 16, most: 40 };
/** Up to 15 digits, which is all that a spreadsheet keeps. */
const PLAIN_NUMBER = /^-?(?=[\d.]{1,15}$)(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** Excel's limit. The stamp is of the text as it was cut, so the value stays whole unless the cell is edited. */
const LONGEST_CELL = 32_767;
const DAYS_1900_TO_1970 = 25_569;

function xf(format: number, font: number): string {
  return `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
}

export function writeWorkbook(sheet: Sheet, rowCount: number): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const parts = { ...workbookParts('friends', 'styles'), 'xl/styles.xml': STYLES };
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(XML_PROLOG + xml), name);
  const rows = Readable.from(sheetXml(sheet, rowCount), { objectMode: false });
  rows.on('error', (error) => output.destroy(error));
  output.on('close', () => rows.destroy());
  zip.addReadStream(rows, 'xl/worksheets/sheet1.xml', { compressionLevel: 3 });
  zip.end();
  return output;
}

function stampedRow(line: string, { tag, columns }: Sheet): string[] {
  const [userId = '', ...stored] = line.split('\t').map(storedText);
  const cells = columns.map((column, at) => cellOf(column, stored[at] ?? '').slice(0, LONGEST_CELL));
  return [userId, ...cells, stampOf(tag, userId, cells)];
}

async function* sheetXml(sheet: Sheet, rowCount: number): AsyncGenerator<string> {
  const { header, pages } = sheet;
  const letters = header.map((_, index) => columnLetters(index));
  const styles = [
    STYLE.text,
    ...sheet.columns.map(({ kind }) => (kind === 'number' || kind === 'date' ? STYLE[kind] : STYLE.text)),
    STYLE.stamp,
  ];
  const columns = header.map((heading, index) => {
    const width = index === 0 ? WIDTHS.id : Math.min(WIDTHS.most, Math.max(WIDTHS.least, heading.length + 4));
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" style="${styles[index]}" customWidth="1"/>`;
  });
  const headings = header.map((heading, index) => textCell(`${letters[index]}1`, heading, STYLE.heading));
  yield `${XML_PROLOG}<worksheet xmlns="${SHEET_NAMESPACE}">${FROZEN_HEADER}<cols>${columns.join('')}</cols>`;
  yield `<sheetData><row r="1">${headings.join('')}</row>`;
  let number = 1;
  for await (const page of pages) {
    let xml = '';
    for (const line of page.toString().split('\n').slice(0, -1)) {
      xml += `<row r="${++number}">`;
      for (const [index, text] of stampedRow(line, sheet).entries())
        if (text !== '') xml += cellXml(`${letters[index]}${number}`, text, styles[index] ?? STYLE.text);
      xml += '</row>';
      if (xml.length < PIECE_LENGTH) continue;
      yield xml;
      xml = '';
    }
    yield xml;
  }
  // The filter's range makes a sort take whole rows.
  const range = `A1:${letters.at(-1)}${rowCount + 1}`;
  const noWarnings = `<ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors>`;
  yield `</sheetData><autoFilter ref="${range}"/>${noWarnings}</worksheet>`;
}

/** What a spreadsheet could not hold as a number or a date stays text. */
function cellXml(place: string, text: string, style: number): string {
  if (style !== STYLE.number && style !== STYLE.date) return textCell(place, text, style);
  const value = style === STYLE.date ? dayNumber(text) : PLAIN_NUMBER.test(text) ? text : undefined;
  return value === undefined
    ? textCell(place, text, STYLE.text)
    : `<c r="${place}" s="${style}"><v>${value}</v></c>`;
}

function dayNumber(text: string): number | undefined {
  const day = new Date(text);
  const isDay =
    text >= FIRST_SAFE_DAY && text.length === FIRST_SAFE_DAY.length && day.toJSON()?.startsWith(text);
  return isDay ? day.getTime() / 86_400_000 + DAYS_1900_TO_1970 : undefined;
}

function textCell(place: string, text: string, style: number): string {
  return `<c r="${place}" s="${style}" t="inlineStr"><is>${textElement(text)}</is></c>`;
}
