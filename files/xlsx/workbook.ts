import type { FileHandle } from 'node:fs/promises';
import { posix } from 'node:path';
import { columnName } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { quoteAll } from '../../words/quoting.js';
import { notATable } from '../format.js';
import { tooLarge } from '../limits.js';
import type { ReadOptions } from '../options.js';
import { unescapeText } from './cell-text.js';
import { type NumberStyle, numberStyle } from './numbers.js';
import { type Attributes, localName, parseXml, type XmlHandler } from './xml.js';
import { damaged, openZip, type Part } from './zip.js';

/** For the parts that describe the workbook, whose contents stay in memory. */
const MAX_DESCRIPTION_BYTES = 64 * 1024 ** 2;
/** Excel itself stops at 65,490 cell styles. */
const MAX_ITEMS = 200_000;

const OTHER_ZIPS: [name: RegExp, kind: string][] = [
  [/^xl\/workbook\.bin$/, 'a binary Excel workbook (.xlsb)'],
  [/^content\.xml$/, 'an OpenDocument file (such as .ods)'],
  [/\.iwa$|(^|\/)index\.zip$/, 'an Apple Numbers file (.numbers)'],
  [/^word\/document/, 'a Word document'],
  [/^ppt\/presentation/, 'a PowerPoint presentation'],
];

/** All that is needed to read the chosen sheet. */
export interface Workbook {
  sheets: string[];
  sheet: string;
  sheetPart: Part;
  stringsPart: Part | undefined;
  /** By a cell's style index. */
  styles: NumberStyle[];
  is1904: boolean;
  /** The program that wrote it left the formulas for Excel to work out. */
  awaitsCalculation: boolean;
}

interface Relation {
  type: string;
  path: string;
}

interface Sheet {
  name: string;
  isVisible: boolean;
  path: string;
}

export async function openWorkbook(file: FileHandle, { sheet, signal }: ReadOptions): Promise<Workbook> {
  const parts = await openZip(file);
  const partAt = (path: string | undefined): Part | undefined => (path ? parts.get(path) : undefined);

  const rootRelations = await readRelations(parts, '', signal);
  const bookPath = pathOf(rootRelations, 'officeDocument') ?? 'xl/workbook.xml';
  const bookPart = partAt(bookPath);
  if (!bookPart || !/^(?!word\/|ppt\/).*\.xml$/.test(bookPath)) throw otherZip([...parts.keys()]);
  const relations = await readRelations(parts, bookPath, signal);

  const sheets: Sheet[] = [];
  let is1904 = false;
  let awaitsCalculation = false;
  const open = (name: string, attributes: Attributes): void => {
    // Excel's extension list has a second workbookPr, without the date system.
    if (name === 'workbookPr') is1904 ||= isTrue(attributes.date1904);
    if (name === 'calcPr') awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
    if (name !== 'sheet') return;
    const id = Object.entries(attributes).find(([key]) => localName(key) === 'id')?.[1];
    const relation = relations.get(id ?? '');
    if (!relation) throw damaged();
    if (relation.type !== 'worksheet') return;
    const isVisible = (attributes.state ?? 'visible') === 'visible';
    checkCount(sheets.push({ name: unescapeText(attributes.name ?? ''), isVisible, path: relation.path }));
  };
  await readDescription(bookPart, { open }, signal);

  const chosen = chooseSheet(sheets, sheet);
  const sheetPart = partAt(chosen.path);
  if (!sheetPart) throw damaged();
  return {
    sheets: sheets.map(({ name }) => name),
    sheet: chosen.name,
    sheetPart,
    stringsPart: partAt(pathOf(relations, 'sharedStrings') ?? 'xl/sharedstrings.xml'),
    styles: await readStyles(partAt(pathOf(relations, 'styles') ?? 'xl/styles.xml'), signal),
    is1904,
    awaitsCalculation,
  };
}

function otherZip(names: string[]): JobError {
  const known = OTHER_ZIPS.find(([pattern]) => names.some((name) => pattern.test(name)));
  return known
    ? notATable(known[1])
    : new JobError(
        'malformed_file',
        'The file is a zip archive. Unzip it and import the CSV or XLSX file in it.',
      );
}

function chooseSheet(sheets: Sheet[], wanted: string | number | undefined): Sheet {
  const [first] = sheets;
  if (!first)
    throw new JobError(
      'empty_file',
      'The workbook has no sheet with cells. Check that you chose the right file.',
    );
  if (wanted === undefined || wanted === '') return sheets.find(({ isVisible }) => isVisible) ?? first;
  const found =
    sheets.find(({ name }) => columnName(name) === columnName(String(wanted))) ?? sheets[Number(wanted) - 1];
  if (found) return found;
  throw new JobError(
    'malformed_file',
    `The workbook has no sheet ${quoteAll([String(wanted)])}. ` +
      `Choose one of its sheets: ${quoteAll(sheets.map(({ name }) => name))}.`,
  );
}

/** The parts that the part at `owner` refers to, by id. */
async function readRelations(
  parts: Map<string, Part>,
  owner: string,
  signal: AbortSignal | undefined,
): Promise<Map<string, Relation>> {
  const folder = posix.dirname(owner);
  const relations = new Map<string, Relation>();
  const open = (name: string, { Id = '', Type = '', Target = '' }: Attributes): void => {
    if (name !== 'Relationship') return;
    const path = posix.resolve('/', folder, Target.replaceAll('\\', '/')).slice(1).toLowerCase();
    checkCount(relations.set(Id, { type: posix.basename(Type), path }).size);
  };
  await readDescription(
    parts.get(posix.join(folder, '_rels', `${posix.basename(owner)}.rels`)),
    { open },
    signal,
  );
  return relations;
}

function pathOf(relations: Map<string, Relation>, type: string): string | undefined {
  return [...relations.values()].find((relation) => relation.type === type)?.path;
}

async function readStyles(part: Part | undefined, signal: AbortSignal | undefined): Promise<NumberStyle[]> {
  const patterns = new Map<number, string | undefined>();
  const formatIds: number[] = [];
  // Named styles and conditional formats use the same tags in other sections.
  let section = '';
  const open = (name: string, { numFmtId = '0', formatCode }: Attributes): void => {
    if (name === 'numFmts' || name === 'cellXfs') section = name;
    if (name === 'numFmt' && section === 'numFmts')
      checkCount(patterns.set(Number(numFmtId), formatCode).size);
    if (name === 'xf' && section === 'cellXfs') checkCount(formatIds.push(Number(numFmtId)));
  };
  const close = (name: string): void => {
    if (name === section) section = '';
  };
  await readDescription(part, { open, close }, signal);
  return formatIds.map((id) => numberStyle(id, patterns.get(id)));
}

async function readDescription(
  part: Part | undefined,
  handler: XmlHandler,
  signal: AbortSignal | undefined,
): Promise<void> {
  if (!part) return;
  if (part.size > MAX_DESCRIPTION_BYTES) throw tooElaborate();
  for await (const _pause of parseXml(part, handler, signal));
}

function checkCount(count: number): void {
  if (count > MAX_ITEMS) throw tooElaborate();
}

function tooElaborate(): JobError {
  return tooLarge('The workbook holds too many styles or sheets. Copy the values into a new workbook.');
}

function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}
