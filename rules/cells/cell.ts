import { Fault } from '../../vocabulary/faults.js';
import type { Cell } from '../table.js';
import { cleanText } from '../text.js';

export type Value = string | number | boolean;

/**
 * Reads a cell that `openCell` has passed and that is not blank.
 * A fault's message goes on from the cell's column and value: `Tier: "x"` + ` is not…`.
 */
export type CellReader = (cell: Cell) => Value | Fault;

const SPREADSHEET_ERROR = new Fault(
  'spreadsheet_error',
  'is a spreadsheet error. Repair the formula, or type the value.',
);
const DAMAGED_TEXT = new Fault(
  'damaged_text',
  'lost its letters when the file was saved. Save the original as XLSX or CSV UTF-8.',
);
const DAMAGED_NUMBER = new Fault(
  'damaged_number',
  'was rounded by a spreadsheet. Format the column as Text and enter it again.',
);

/** Excel's and Google Sheets' errors, the commonest translations, and the #### of a narrow column. */
const HASH_ERROR = new RegExp(
  '^#(?:N/A|N/D|NV|GETTING_DATA|#{2,}|¿?(?:NAME|NOM|NOME|NOMBRE)\\?|¡?(?:' +
    'REF|VALUE|DIV/0|NULL|NUM|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|EXTERNAL|PYTHON|TIMEOUT|ERROR|' +
    'WERT|BEZUG|ZAHL|VALEUR|NOMBRE|VALOR|VALORE|RIF)!)$',
  'i',
);
const LIBREOFFICE_ERROR = /^Err:[57]\d\d$/;
const QUESTION_MARKS = /^\?\s*\?\s*\?[?\s]*$/;
const EXPONENT_FORM = /^[+-]?\d+(?:[.,]\d+)?E(?:\+\d+|-\d{2,3})$/i;

/** The cell cleaned (`''` when blank), or the fault that no kind of column accepts. */
export function openCell(cell: Cell): Cell | Fault {
  if (typeof cell === 'number') return cell;
  const text = cleanText(cell);
  switch (text[0]) {
    case '#':
      return HASH_ERROR.test(text) ? SPREADSHEET_ERROR : text;
    case 'E':
      return LIBREOFFICE_ERROR.test(text) ? SPREADSHEET_ERROR : text;
    case '?':
      return QUESTION_MARKS.test(text) ? DAMAGED_TEXT : text;
    default:
      return text;
  }
}

/** The text of a phone, key or text cell, where every digit counts. */
export function exactText(cell: Cell): string | Fault {
  if (typeof cell === 'string') return EXPONENT_FORM.test(cell) ? DAMAGED_NUMBER : cell;
  return Math.abs(cell) < 1e15 ? shownText(cell) : DAMAGED_NUMBER;
}

const AS_EXCEL_SHOWS = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 15 });

export function shownText(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  return Number.isSafeInteger(cell) ? String(cell) : AS_EXCEL_SHOWS.format(cell);
}

const QUOTED_LENGTH = 50;

/** A value for a message: on one line, and cut if it is long. */
export function quote(text: string): string {
  const start = text.length > QUOTED_LENGTH ? `${cleanText(text.slice(0, QUOTED_LENGTH))}…` : text;
  return `"${start.replace(/[\r\n\t]+/g, ' ').replace('\ufffd…', '…')}"`;
}
