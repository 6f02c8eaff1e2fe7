// The parts that describe a workbook, whose contents stay in memory.
import { posix } from 'node:path';
import { JobError } from '../../vocabulary/faults.js';
import type { Part } from '../zip.js';
import { NumberStyles } from './number-styles.js';
import { type Attributes, parseXml, type XmlHandler } from './xml.js';

const MAX_DESCRIPTION_BYTES = 64 * 1024 ** 2;
/** Excel itself stops at 65,490 cell styles. */
const MAX_ITEMS = 200_000;

interface Relation {
  type: string;
  path: string;
}

/** Feeds the part at `path` to `handler`, if the workbook has it. */
type ReadPart = (path: string, handler: XmlHandler) => Promise<void>;

export function partReader(parts: Map<string, Part>, signal?: AbortSignal): ReadPart {
  return async (path, handler) => {
    const part = parts.get(path);
    if (!part) return;
    if (part.size > MAX_DESCRIPTION_BYTES) throw new JobError('file_too_large.styles');
    for await (const _pause of parseXml(part, handler, signal));
  };
}

/** The parts that the part at `owner` refers to, by id. */
export async function readRelations(read: ReadPart, owner: string): Promise<Map<string, Relation>> {
  const folder = posix.dirname(owner);
  const relations = new Map<string, Relation>();
  const open = (name: string, { Id = '', Type = '', Target = '' }: Attributes): void => {
    if (name !== 'Relationship') return;
    const path = posix.resolve('/', folder, Target.replaceAll('\\', '/')).slice(1).toLowerCase();
    checkCount(relations.set(Id, { type: posix.basename(Type), path }).size);
  };
  await read(posix.join(folder, '_rels', `${posix.basename(owner)}.rels`), { open });
  return relations;
}

export function pathOf(relations: Map<string, Relation>, type: string): string | undefined {
  return [...relations.values()].find((relation) => relation.type === type)?.path;
}

export async function readStyles(read: ReadPart, path: string): Promise<NumberStyles> {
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
  await read(path, { open, close });
  return new NumberStyles(formatIds, patterns);
}

/** EPPlus always asks Excel to calculate again, but stores no result that it has not worked out. */
export async function isFromEpplus(read: ReadPart): Promise<boolean> {
  let tag = '';
  let isEpplus = false;
  const open = (name: string): void => {
    tag = name;
  };
  const text = (text: string): void => {
    isEpplus ||= tag === 'Application' && text.startsWith('EPPlus');
  };
  await read('docprops/app.xml', { open, text });
  return isEpplus;
}

export function checkCount(count: number): void {
  if (count > MAX_ITEMS) throw new JobError('file_too_large.styles');
}
