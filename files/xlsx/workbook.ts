import type { FileHandle } from 'node:fs/promises';
import { columnName } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { UNSTORABLE } from '../../vocabulary/spec.js';
import { clip } from '../../words/quoting.js';
import { listNames } from '../names.js';
import type { ReadOptions } from '../options.js';
import { damaged, openZip, type Part } from '../zip.js';
import { unescapeText } from './cell-text.js';
import { checkCount, isFromEpplus, partReader, pathOf, readRelations, readStyles } from './descriptions.js';
import type { NumberStyles } from './number-styles.js';
import { type Attributes, isTrue, localName } from './xml.js';

/** Excel itself stops at 31. */
const LONGEST_SHEET_NAME = 100;
/** Names XlsxWriter and its ports, which never calculate. */
const XLSXWRITER_CALC_ID = '124519';

const OTHER_SPREADSHEETS: [name: RegExp, extension: string][] = [
  [/^xl\/workbook\.bin$/, 'xlsb'],
  [/^content\.xml$/, 'ods'],
  [/\.iwa$|(^|\/)index\.zip$/, 'numbers'],
];
const DOCUMENT = /^(word\/document|ppt\/presentation)/;

/** All that is needed to read the chosen sheet. */
export interface Workbook {
  sheets: string[];
  visibleSheets: string[];
  sheet: string;
  /** A damaged workbook may lack it, and still have other sheets. */
  sheetPart: Part | undefined;
  stringsPart: Part | undefined;
  styles: NumberStyles;
  is1904: boolean;
  /** Libraries that cannot calculate store 0 for every formula, and ask Excel to. Some that can ask too. */
  calculated: 'yes' | 'no' | 'perhaps';
}

interface Sheet {
  name: string;
  isVisible: boolean;
  path: string;
}

export async function openWorkbook(file: FileHandle, { sheet, signal }: ReadOptions): Promise<Workbook> {
  const parts = await openZip(file);
  const read = partReader(parts, signal);
  const rootRelations = await readRelations(read, '');
  const bookPath = pathOf(rootRelations, 'officeDocument') ?? 'xl/workbook.xml';
  if (!parts.has(bookPath) || !/^(?!word\/|ppt\/).*\.xml$/.test(bookPath)) throw otherZip([...parts.keys()]);
  const relations = await readRelations(read, bookPath);

  const sheets: Sheet[] = [];
  let is1904 = false;
  let calculation: Attributes = {};
  const open = (tag: string, attributes: Attributes): void => {
    // Excel's extension list has a second workbookPr, without the date system.
    if (tag === 'workbookPr') is1904 ||= isTrue(attributes.date1904);
    if (tag === 'calcPr') calculation = attributes;
    if (tag !== 'sheet') return;
    const id = Object.entries(attributes).find(([key]) => localName(key) === 'id')?.[1];
    // Excel lists an old macro module as a sheet without a part.
    if (id === '') return;
    const relation = relations.get(id ?? '');
    if (!relation) throw damaged();
    if (relation.type !== 'worksheet') return;
    const isVisible = (attributes.state ?? 'visible') === 'visible';
    checkCount(sheets.push({ name: sheetName(attributes), isVisible, path: relation.path }));
  };
  await read(bookPath, { open });

  const chosen = chooseSheet(sheets, sheet);
  const isCalculated = !isTrue(calculation.fullCalcOnLoad) || (await isFromEpplus(read));
  return {
    sheets: sheets.map(({ name }) => name),
    visibleSheets: sheets.flatMap(({ name, isVisible }) => (isVisible ? name : [])),
    sheet: chosen.name,
    sheetPart: parts.get(chosen.path),
    stringsPart: parts.get(pathOf(relations, 'sharedStrings') ?? 'xl/sharedstrings.xml'),
    styles: await readStyles(read, pathOf(relations, 'styles') ?? 'xl/styles.xml'),
    is1904,
    calculated: isCalculated ? 'yes' : calculation.calcId === XLSXWRITER_CALC_ID ? 'no' : 'perhaps',
  };
}

/** The name is stored with the run, so it must be short and fit Postgres. */
function sheetName({ name = '' }: Attributes): string {
  return unescapeText(name).slice(0, LONGEST_SHEET_NAME).replace(UNSTORABLE, '\ufffd');
}

function otherZip(names: string[]): JobError {
  const [, extension] =
    OTHER_SPREADSHEETS.find(([pattern]) => names.some((name) => pattern.test(name))) ?? [];
  if (extension) return new JobError('malformed_file.other_spreadsheet', { extension });
  if (names.some((name) => DOCUMENT.test(name))) return new JobError('malformed_file.document');
  return new JobError('malformed_file.archive', { extension: 'zip' });
}

function chooseSheet(sheets: Sheet[], wanted: string | number | undefined): Sheet {
  const [first] = sheets;
  if (!first) throw new JobError('empty_file.no_sheets');
  if (wanted === undefined || wanted === '') return sheets.find(({ isVisible }) => isVisible) ?? first;
  // "Data " and "Data" are two sheets, so the closest spelling wins, and only if one sheet has it.
  for (const spell of [String, (name: string) => name.toLowerCase(), columnName]) {
    const spelling = spell(String(wanted));
    const [found, other] = sheets.filter(({ name }) => spell(name) === spelling);
    if (found && !other) return found;
  }
  const found = sheets[Number(wanted) - 1];
  if (found) return found;
  const names = listNames(sheets.map(({ name }) => name));
  throw new JobError('malformed_file.no_such_sheet', { sheet: clip(String(wanted)), sheets: names });
}
