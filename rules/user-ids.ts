// Finds LINE user ids in what people list.
import { type Cell, cellText } from './table.js';
import { cleanText } from './text.js';

const ID = 'U[0-9a-f]{32}';
export const STORED_ID = new RegExp(`^${ID}$`);
export const ID_IN_ANY_CASE = new RegExp(STORED_ID, 'i');
/** A letter or digit too many makes a mistyped id, not an id with something beside it. */
const WITHIN_TEXT = new RegExp(`(?<![a-z])${ID}(?![0-9a-z])`, 'gi');
const WORD = /[\p{L}\p{N}]/u;

/** A row of a friend import, or one of the several ids of a row. */
export interface ListedId {
  row: number;
  /** Counts a row's ids, from 0. */
  position: number;
  /** The id in its stored form, or what stands in its place. */
  text: string;
  flaw?: 'no_id' | 'several_ids' | 'hidden' | 'forgotten';
}

export function textOf(cell: Cell | undefined): string {
  return cell === undefined ? '' : cleanText(cellText(cell));
}

/** The different ids in a text, in their stored form, whatever stands beside them. */
export function userIdsIn(text: string): string[] {
  if (ID_IN_ANY_CASE.test(text)) return [storedForm(text)];
  // The address of a chat in LINE's own manager holds the account's id, which looks like a friend's.
  if (text.includes('://')) return [];
  return [...new Set(text.match(WITHIN_TEXT)?.map(storedForm))];
}

/** Whether the text holds ids and, apart from them, only spaces and punctuation. */
export function isOnlyIds(text: string): boolean {
  const rest = text.replace(WITHIN_TEXT, '');
  return rest !== text && !WORD.test(rest);
}

function storedForm(id: string): string {
  return `U${id.slice(1).toLowerCase()}`;
}
