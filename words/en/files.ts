import { quote } from '../quoting.js';

/** Where a table was looked for. A list of names in these parameters is quoted and bounded already. */
export interface Place {
  sheet?: string;
  /** The workbook's other sheets. */
  others?: string;
}

type Row = { row: number };
type Line = { line: number; row: number };
type Kind = { extension: string };
type Missing = Place & { missing: string; found: string };

/** What a sentence calls the table, at its start. */
export function subject({ sheet }: Place): string {
  return sheet === undefined ? 'The file' : `The sheet ${quote(sheet)}`;
}

export function otherSheets({ others }: Place): string {
  return others ? ` If the table is on another sheet, choose it: ${others}.` : '';
}

const SAVE = 'an Excel workbook (.xlsx) or as "CSV UTF-8"';
const SPLIT = 'Split it into smaller files and import each.';
const REQUOTE = 'Remove the quote, or put the whole cell in quotes and double each quote inside it.';
const RECODE =
  'Save it from Excel as "CSV UTF-8" or as a workbook (.xlsx), or choose its encoding ' +
  '(windows-874 for Thai Excel\'s plain "CSV").';
const TO_COLUMNS = 'select column A, choose Data > Text to Columns, save it and import it again.';

const rightFile = (place: Place): string =>
  otherSheets(place) || ' Check that you saved and chose the right file.';
const onLine = ({ line, row }: Line): string =>
  `On line ${line}${line === row ? '' : ` (row ${row} in a spreadsheet)`}`;
const lacks = (params: Missing): string => `${subject(params)} has no column named ${params.missing}.`;

/** Why a file cannot be read as a table. */
export const files = {
  'empty_file.blank': (place: Place) => `${subject(place)} is empty.${rightFile(place)}`,
  'empty_file.only_header': (place: Place) =>
    `${subject(place)} has no rows below its header.${rightFile(place)}`,
  'empty_file.no_sheets': () => 'The workbook has no sheet with cells. Check that you chose the right file.',

  'unreadable_encoding.misfit': ({ encoding, line }: { encoding: string; line: number }) =>
    `Line ${line} holds text that is not ${encoding}. If the rest of the file reads well, type that line again. ` +
    `Otherwise the file has another encoding. ${RECODE} An administrator can set LEGACY_ENCODING for all such files.`,
  'unreadable_encoding.unmarked_utf16': () =>
    `The file is not UTF-8 text. It may be UTF-16 (utf-16le) without a byte order mark. ${RECODE}`,
  'unreadable_encoding.unknown': ({ name }: { name: string }) =>
    `${quote(name)} is not the name of an encoding, so the file cannot be read. ${RECODE}`,

  'malformed_file.open_quote': (at: Line) =>
    `${onLine(at)}, a quote (") opens a cell and is never closed. ${REQUOTE}`,
  'malformed_file.endless_quote': (at: Line) =>
    `${onLine(at)}, a quote (") opens a cell and is not closed within 1 MiB. ${REQUOTE}`,
  'malformed_file.stray_quote': (at: Line) =>
    `${onLine(at)}, a cell opens with a quote (") that is either not closed, or closed with more text after it. ${REQUOTE}`,
  'malformed_file.pdf': () =>
    `The file is a PDF, which holds pages and no table. In the program that made it, export the report as ${SAVE}.`,
  'malformed_file.picture': () => `The file is a picture. Type or export the table, and save it as ${SAVE}.`,
  'malformed_file.document': () =>
    `The file is a text document or a presentation. Copy its table into Excel, and save that as ${SAVE}.`,
  'malformed_file.web_page': () =>
    `The file is a web page (HTML), whatever its name says. Open it in Excel, and save it as ${SAVE}.`,
  'malformed_file.xml': () =>
    `The file is an XML document, whatever its name says. Open it in Excel, and save it as ${SAVE}.`,
  'malformed_file.json': () =>
    `The file is JSON, which is no table. Export the data again from its program, as ${SAVE}.`,
  'malformed_file.no_table_in_zip': () =>
    'The zip holds no CSV or XLSX file. Check that you chose the right file.',
  'malformed_file.tables_in_zip': ({ count }: { count: number }) =>
    `The zip holds ${count} CSV or XLSX files. Unzip it and import them one at a time.`,
  'malformed_file.locked_zip': () =>
    'The file is a zip locked with a password. Unzip it with that password and import the table in it.',
  'malformed_file.archive': ({ extension }: Kind) =>
    `The file is or holds an archive (.${extension}) that cannot be read. Unpack it and import the CSV or XLSX file in it.`,
  'malformed_file.other_kind': ({ extension }: Kind) =>
    `The file is a .${extension} file, not a table. Check that you chose the right file.`,
  'malformed_file.other_spreadsheet': ({ extension }: Kind) =>
    `The file is a .${extension} spreadsheet, which cannot be imported. Open it in the program that made it ` +
    `(Excel, LibreOffice or Numbers), and save or export it as ${SAVE}.`,
  'malformed_file.old_workbook': () =>
    `The file is an old Excel workbook (.xls), which cannot be imported. Open it in Excel, and save it as ${SAVE}.`,
  'malformed_file.locked_workbook': () =>
    'The workbook is locked with a password. Open it in Excel, remove the password ' +
    '(File > Info > Protect Workbook), save it and import it again.',
  'malformed_file.old_or_locked': () =>
    'The file is an old Excel workbook (.xls) or one locked with a password. Open it in Excel, ' +
    `remove any password, and save it as ${SAVE}.`,
  'malformed_file.damaged': ({ row }: Partial<Row>) =>
    `The file is damaged or incomplete${row ? ` at row ${row}` : ''}. ` +
    'Export it again, or open its table in Excel and save that, and upload the new copy.',
  'malformed_file.reordered_header': ({ row, header }: Row & { header: number }) =>
    `Row ${row} repeats the header (row ${header}) with the columns in another order, so the values below it ` +
    `would be misread. Put those rows' columns in the header's order and delete row ${row}, or import them as a file of their own.`,
  'malformed_file.no_such_sheet': ({ sheet, sheets }: { sheet: string; sheets: string }) =>
    `The workbook has no sheet ${quote(sheet)}. Choose one of its sheets: ${sheets}.`,

  'missing_column.names': (params: Missing & Row) =>
    `${lacks(params)} Row ${params.row} has ${params.found}. Correct the name in the file or in the mapping, ` +
    `and keep the header within the first 20 rows.${otherSheets(params)}`,
  'missing_column.named_row': (params: Missing & Row) =>
    `${lacks(params)} Row ${params.row}, which was chosen as the header, has ${params.found}. ` +
    `Choose another row, or correct the name in the file or in the mapping.${otherSheets(params)}`,
  'missing_column.no_header': (params: Missing) =>
    `${lacks(params)} It seems to have no header. Add a row of column names at the top, or say that there is ` +
    `none (headerRow 0): the columns are then ${params.found}.${otherSheets(params)}`,
  'missing_column.letters': (params: Missing) =>
    `${lacks(params)} It is read without a header, so its columns are ${params.found}. ` +
    `Use those names, or choose the header's row.${otherSheets(params)}`,
  'missing_column.blank_row': (params: Place & Row) =>
    `${subject(params)} has nothing in row ${params.row}, which was chosen as the header. ` +
    `Choose the row that holds the columns' names.${otherSheets(params)}`,
  'missing_column.too_low': ({ row }: Row) =>
    `The header is in row ${row}, but is looked for only within the first 20 rows. ` +
    'Delete the rows above it, or choose it as the header (headerRow).',
  'missing_column.quoted_lines': () =>
    'Each line of the file is wrapped in quotes (") as a whole, so all of its columns are in one cell. ' +
    `Open it in Excel, ${TO_COLUMNS}`,
  'missing_column.one_column': (place: Place) =>
    `${subject(place)} has all the values of each row in one cell, with separators between them. In Excel, ${TO_COLUMNS}`,
  duplicate_column: ({ row, name, first, second }: Row & { name: string; first: string; second: string }) =>
    `The header (row ${row}) names ${quote(name)} twice, in columns ${first} and ${second}. ` +
    'Rename or delete the one that should not be imported.',

  'file_too_large.bytes': () => `The file is larger than 2 GiB. ${SPLIT}`,
  'file_too_large.unzipped': () => `The file is larger than 2 GiB once unzipped. ${SPLIT}`,
  'file_too_large.rows': () => `The file has more than 20 million rows. ${SPLIT}`,
  'file_too_large.columns': ({ row }: Row) =>
    `Row ${row} has more than 1,000 columns. Copy the columns that you need into a new file and import that.`,
  'file_too_large.row': ({ row }: Row) =>
    `Row ${row} is longer than 1 MiB. Shorten or delete it, and look there for a quote (") that is never closed.`,
  'file_too_large.cell': () => 'A cell of the workbook is longer than 1 MiB. Shorten or delete it.',
  'file_too_large.parts': () =>
    'The workbook holds too many pictures or sheets. Copy the table into a new workbook.',
  'file_too_large.styles': () =>
    'The workbook holds too many styles or sheets. Copy the values into a new workbook.',
  'file_too_large.merges': () => `The sheet has more than 4 million merged ranges. ${SPLIT}`,
};
