// Takes a person out of what a job or a run keeps as JSON: its spec, its reports and its errors.

import { fieldOf } from '../../../rules/people/keys.js';
import { columnName } from '../../../rules/text.js';
import type { Language } from '../../../words/index.js';
import { message, say } from '../../../words/index.js';
import type { Finder } from './finder.js';
import type { Members } from './headings.js';
import { GONE, isObject } from './headings.js';

/** What the person has to do with one job. */
export interface JobFindings {
  /** Its file holds them, so any cell that an error quotes may be theirs. */
  isInFile: boolean;
  isFileGone: boolean;
  /** How many of their rows in the check's log have each cell. */
  cells: Map<string, number>;
  /** Their mistyped phones and emails, by `columnName`. */
  mistyped: Set<string>;
  language: Language;
}

export function scrub(json: unknown, finder: Finder, job: JobFindings): unknown {
  const holds = (value: unknown, field?: string): boolean =>
    typeof value === 'object' && value !== null
      ? Object.values(value).some((inner) => holds(inner, field))
      : finder.isIn(String(value), field);

  function isTheirChange({ friend, target, from, to }: Members): boolean {
    return String(friend) === finder.person.friend || holds([from, to], fieldOf(String(target)));
  }

  /** A faulty value that other rows have too says nothing of the person. */
  function isTheirValue({ value, count }: Members): boolean {
    const text = String(value);
    const theirs = [...job.cells].reduce((sum, [cell, times]) => sum + (cell.includes(text) ? times : 0), 0);
    return holds(text) || theirs >= Number(count);
  }

  function error(members: Members): Members {
    const quotesFile = job.isInFile && /["“]/.test(String(members.message));
    if (!quotesFile && !holds(members)) return members;
    const fault = message('forgotten');
    return { ...members, message: say(fault, job.language), ...('fault' in members && { fault }) };
  }

  /** Undefined drops the member. */
  function member(name: string, value: unknown): unknown {
    // A mapping without its `value` is refused, where one with a stand-in would write that to every friend.
    if (name === 'value') return holds(value) ? undefined : value;
    if (name === 'values' && isObject(value)) {
      const kept = Object.entries(value).filter(
        (pair) => !holds(pair) && !job.mistyped.has(columnName(pair[0])),
      );
      return Object.fromEntries(kept);
    }
    if (!Array.isArray(value)) return walk(value);
    // Only the file tells whose row a fix is for, so its fixes go together.
    if (name === 'fixes') return job.isInFile || job.isFileGone || holds(value) ? undefined : value;
    if (name === 'changes') return value.filter((change) => !isObject(change) || !isTheirChange(change));
    if (name === 'values') return value.filter((counted) => !isObject(counted) || !isTheirValue(counted));
    if (name === 'faultyValues')
      return value.map(walk).filter((group) => !isObject(group) || String(group.values) !== '');
    return walk(value);
  }

  function walk(value: unknown): unknown {
    if (typeof value === 'string') return finder.isIn(value) ? GONE : value;
    if (Array.isArray(value)) return value.map(walk);
    if (!isObject(value)) return value;
    if (typeof value.message === 'string') return error(value);
    const members = Object.entries(value).map(([name, inner]) => [
      finder.isIn(name) ? GONE : name,
      member(name, inner),
    ]);
    return Object.fromEntries(members.filter(([, inner]) => inner !== undefined));
  }

  return walk(json);
}
