// An exported file: the friend's user id, a column for each value, and a stamp. friendmap keeps no copy, so each
// row's stamp says what its cells were, as short checksums. It moves with its row through any sort, save or error log:
//
//   f0k3x9b.7dq2mm..c41zzt5hx0rn      the row's own mark, a cell, a blank, and a cell that has a second spelling

import { columnName } from '../text.js';
import { asCompared, spellingsAfterSaving } from './spellings.js';

/** The same in every language. It tells an export that has lost its stamps from any other list of ids. */
export const ID_HEADING = 'LINE user ID (friendmap)';
export const TAG_LENGTH = 10;
const STAMP_HEADING = new RegExp(`^friendmap ([0-9a-f]{${TAG_LENGTH}})\\b`, 'i');

export function stampHeading(tag: string, advice: string): string {
  return `friendmap ${tag} (${advice})`;
}

export function tagIn(heading: string): string | undefined {
  return STAMP_HEADING.exec(heading)?.[1]?.toLowerCase();
}

export function isExportHeader(header: string[]): boolean {
  return header.some((heading) => tagIn(heading) !== undefined);
}

export function isIdHeading(heading: string): boolean {
  return columnName(heading) === columnName(ID_HEADING);
}

/** Without vowels, so that replacing a word all over a sheet spares the stamps. */
const LETTERS = '0123456789bcdfghjklmnpqrstvwxyz_';
const MARK_LENGTH = 6;
export const FIRST_SUM = 0x811c9dc5 | 0;

/** A step of FNV-1a. A call into `node:crypto` for each cell would take longer than a whole export. */
export function mix(sum: number, code: number): number {
  return Math.imul(sum ^ code, 0x01000193);
}

export function checksum(text: string, seed = FIRST_SUM): number {
  let sum = seed;
  for (let at = 0; at < text.length; at++) sum = mix(sum, text.charCodeAt(at));
  return sum;
}

/** Writes a sum as a mark in ASCII, and gives the place after it. */
export function writeMark(bytes: Uint8Array, at: number, sum: number): number {
  for (let place = 0; place < MARK_LENGTH; place++) bytes[at + place] = letterOf(sum, place);
  return at + MARK_LENGTH;
}

function letterOf(sum: number, place: number): number {
  return LETTERS.charCodeAt((sum >>> (5 * place)) & 31);
}

function spelt(sum: number): string {
  const letter = (place: number): number => letterOf(sum, place);
  return String.fromCharCode(letter(0), letter(1), letter(2), letter(3), letter(4), letter(5));
}

export function markOf(text: string): string {
  return spelt(checksum(text));
}

/** First that of the cell as it went out, then those of its other spellings. None for a blank. */
export function splitMarks(marks: string): string[] {
  return Array.from({ length: marks.length / MARK_LENGTH }, (_, at) =>
    marks.slice(at * MARK_LENGTH, (at + 1) * MARK_LENGTH),
  );
}

export function marksOf(cell: string): string {
  const text = asCompared(cell);
  if (text === '') return '';
  let marks = markOf(text);
  for (const spelling of spellingsAfterSaving(text)) if (spelling !== text) marks += markOf(spelling);
  return marks;
}

/** It binds the marks to their friend and their columns. The letter keeps a spreadsheet from reading a number. */
function sealed(tag: string, userId: string, marks: string): string {
  return `f${spelt(checksum(marks, checksum(userId.trim(), checksum(tag))))}${marks}`;
}

export function stampOf(tag: string, userId: string, cells: string[]): string {
  let marks = '';
  for (const cell of cells) marks += `.${marksOf(cell)}`;
  return sealed(tag, userId, marks);
}

/** The marks of each exported column. Undefined unless this very stamp went out with this user id. */
export function readStamp(tag: string, userId: string, stamp: string): string[] | undefined {
  const marks = stamp.slice(1 + MARK_LENGTH);
  return stamp === sealed(tag, userId, marks) ? marks.split('.').slice(1) : undefined;
}
