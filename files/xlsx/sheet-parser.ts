import { isDeepStrictEqual } from 'node:util';
import type { Cell } from '../../rules/table.js';
import { MAX_CELLS, MAX_ROW_BYTES, MAX_ROWS, rowTooLong, tooManyColumns, tooManyRows } from '../limits.js';
import { damaged } from '../zip.js';
import { CellText, unescapeText } from './cell-text.js';
import { isoDateCell, numberCell } from './numbers.js';
import type { Workbook } from './workbook.js';
import { type Attributes, isTrue, type XmlHandler } from './xml.js';

/** Stands for a result that the file does not hold, so that the row is skipped as a spreadsheet error. */
const NO_RESULT = '#N/A';

export interface ParsedRow {
  number: number;
  isHidden: boolean;
  /** A cell whose text is in the shared strings holds its index there. */
  cells: (Cell | { index: number })[];
}

/** Turns a sheet's XML into rows. */
export class SheetParser implements XmlHandler {
  rows: ParsedRow[] = [];
  /** The highest index of a shared string so far. */
  lastShared = -1;

  private inData = false;
  private row: ParsedRow = { number: 0, isHidden: false, cells: [] };
  private rowLength = 0;
  /** An earlier `<row>` element has given a part of this row. */
  private isContinued = false;
  private column = -1;
  private attributes: Attributes = {};
  private value: string | undefined;
  private inValue = false;
  private hasFormula = false;
  private readonly inline = new CellText();

  constructor(
    private readonly workbook: Workbook,
    private readonly hasPlaceholders: boolean,
  ) {}

  open(name: string, attributes: Attributes): void {
    if (!this.inData) this.inData = name === 'sheetData';
    else if (name === 'c') this.openCell(attributes);
    else if (name === 'v') {
      this.value = '';
      this.inValue = true;
    } else if (name === 'row') this.openRow(attributes);
    else if (name === 'f') this.hasFormula = true;
    else this.inline.open(name);
  }

  text(text: string): void {
    if (!this.inValue) this.inline.text(text);
    else if ((this.value?.length ?? 0) > MAX_ROW_BYTES) throw rowTooLong(this.row.number);
    else this.value += text;
  }

  close(name: string): void {
    if (!this.inData) return;
    if (name === 'v') this.inValue = false;
    else if (name === 'c') this.closeCell();
    else if (name === 'sheetData') {
      this.endRow();
      this.inData = false;
    } else this.inline.close(name);
  }

  private openRow({ r, hidden, ht, customHeight }: Attributes): void {
    const number = r === undefined ? this.row.number + 1 : Number(r);
    if (!Number.isInteger(number) || number < Math.max(1, this.row.number))
      throw damaged(this.row.number + 1);
    // As many blank rows as data rows are allowed.
    if (number > 2 * MAX_ROWS) throw tooManyRows();
    this.isContinued = number === this.row.number;
    if (!this.isContinued) this.endRow(number);
    this.row.isHidden ||= isTrue(hidden) || (isTrue(customHeight) && Number(ht) === 0);
  }

  /** Some programs write a `<row>` element for each cell, so a row is whole only once another begins. */
  private endRow(next = 0): void {
    if (this.row.number > 0) this.rows.push(this.row);
    this.row = { number: next, isHidden: false, cells: [] };
    this.rowLength = 0;
    this.column = -1;
  }

  private openCell(attributes: Attributes): void {
    this.column = attributes.r === undefined ? this.column + 1 : columnIndex(attributes.r);
    this.attributes = attributes;
    this.value = undefined;
    this.hasFormula = false;
  }

  private closeCell(): void {
    const cell = this.cell();
    if (cell === '') return;
    const { cells, number } = this.row;
    if (this.column < 0) throw damaged(number);
    if (this.column >= MAX_CELLS) throw tooManyColumns(number);
    if (typeof cell === 'string') this.rowLength += cell.length;
    if (this.rowLength > MAX_ROW_BYTES) throw rowTooLong(number);
    const earlier = this.isContinued ? (cells[this.column] ?? '') : '';
    if (earlier !== '' && !isDeepStrictEqual(earlier, cell)) throw damaged(number);
    while (cells.length < this.column) cells.push('');
    cells[this.column] = cell;
  }

  private cell(): ParsedRow['cells'][number] {
    const { t: type = 'n', s: style = '0' } = this.attributes;
    const inline = this.inline.take();
    if (inline !== '') return inline;
    const value = this.value?.trim();
    // Only a formula that gives text can have an empty result.
    if (value === '' && type === 'str') return '';
    if (!value) return this.hasFormula || type === 'e' ? NO_RESULT : '';

    switch (type) {
      case 's': {
        const index = Number(value);
        if (!Number.isInteger(index) || index < 0) throw damaged(this.row.number);
        this.lastShared = Math.max(this.lastShared, index);
        return { index };
      }
      case 'n': {
        if (this.hasFormula && this.hasPlaceholders && value === '0') return NO_RESULT;
        const number = Number(value);
        if (!Number.isFinite(number)) return '#NUM!';
        return numberCell(number, this.workbook.styles.at(Number(style)), this.workbook.is1904);
      }
      case 'b':
        return value === '1' || value.toLowerCase() === 'true' ? 'TRUE' : 'FALSE';
      case 'd':
        return isoDateCell(value, this.workbook.styles.at(Number(style)));
      default:
        return unescapeText(value).trim();
    }
  }
}

/** "C7" is 2. */
export function columnIndex(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}
