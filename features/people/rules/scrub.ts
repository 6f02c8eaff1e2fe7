// Takes a person out of what a job or a run keeps as JSON: its spec, its reports and its errors.

import { cleanText } from '../../../rules/text.js';
import { type Language, message, say } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import { fieldOf } from './keys.js';
import type { Person } from './person.js';

export const GONE = '(forgotten)';
const LONGEST_LABEL = 100;
/** The members that hold the name of a column, or several. */
const COLUMN_NAMES = ['header', 'column', 'csvColumn'];

/** What the person has to do with one job. */
export interface JobFindings {
  /** The row that it took for its header, if that was the person's. */
  header: string[];
  /** How many of their rows in the check's log have each cell. */
  cells: Map<string, number>;
}

export interface ScrubScope {
  person: Person;
  keyFields: string[];
  language: Language;
  job?: JobFindings;
  /** The file holds them, so any cell that an error quotes may be theirs. */
  isInFile: boolean;
  isFileGone?: boolean;
}

type Members = Record<string, unknown>;

function isObject(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function scrub(
  json: unknown,
  { person, keyFields, language, job, isInFile, isFileGone }: ScrubScope,
): unknown {
  const erased = person.erasedIds;
  const headings = new Set(
    job?.header.flatMap((text) => [text, cleanText(text), cleanText(clip(text, LONGEST_LABEL))]),
  );
  headings.delete('');
  const holds = (value: unknown): boolean =>
    typeof value === 'object' && value !== null
      ? Object.values(value).some(holds)
      : person.isIn(String(value));

  function isTheirChange({ friend, target, from, to }: Members): boolean {
    if (erased.includes(String(friend))) return true;
    const field = fieldOf(String(target));
    const isKey = (value: unknown): boolean =>
      keyFields.includes(field) && person.find(String(value), field).some(({ shared }) => !shared);
    return holds([from, to]) || isKey(from) || isKey(to);
  }

  /** A faulty value that other rows have too says nothing of the person. */
  function isTheirValue({ value, count }: Members): boolean {
    const text = String(value);
    const theirs = [...(job?.cells ?? [])].reduce(
      (sum, [cell, times]) => sum + (cell.includes(text) ? times : 0),
      0,
    );
    return holds(text) || theirs >= Number(count);
  }

  function error(members: Members): Members {
    const quotesFile = isInFile && String(members.message).includes('"');
    if (!quotesFile && !holds(members)) return members;
    const fault = message('forgotten');
    return { ...members, message: say(fault, language), ...('fault' in members && { fault }) };
  }

  /** Undefined drops the member. */
  function member(name: string, value: unknown): unknown {
    // A mapping without its `value` is refused, where one with a stand-in would write that to every friend.
    if (name === 'value') return holds(value) ? undefined : value;
    if (name === 'values' && isObject(value))
      return Object.fromEntries(Object.entries(value).filter((pair) => !holds(pair)));
    if (!Array.isArray(value)) return walk(value);
    // Only the file tells whose row a fix is for, so its fixes go together.
    if (name === 'fixes') return isInFile || isFileGone || holds(value) ? undefined : value;
    if (name === 'changes') return value.filter((change) => !isObject(change) || !isTheirChange(change));
    if (name === 'values') return value.filter((counted) => !isObject(counted) || !isTheirValue(counted));
    if (name === 'faultyValues')
      return value.map(walk).filter((group) => !isObject(group) || String(group.values) !== '');
    return walk(value);
  }

  function walk(value: unknown): unknown {
    if (typeof value === 'string') return person.isIn(value) ? GONE : value;
    if (Array.isArray(value)) return value.map(walk);
    if (!isObject(value)) return value;
    if (typeof value.message === 'string') return error(value);
    const members = Object.entries(value).map(([name, inner]) => [
      headings.has(name) || person.isIn(name) ? GONE : name,
      COLUMN_NAMES.includes(name) ? withoutHeadings(inner) : member(name, inner),
    ]);
    return Object.fromEntries(members.filter(([, inner]) => inner !== undefined));
  }

  function withoutHeadings(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(withoutHeadings);
    return headings.has(String(value)) ? GONE : walk(value);
  }

  return walk(json);
}
