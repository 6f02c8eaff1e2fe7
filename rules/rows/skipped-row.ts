// A row of an error log as data, and its message.
import type { Reason } from '../../vocabulary/faults.js';
import { type Language, type Message, message, say } from '../../words/index.js';
import { clip, quote } from '../../words/quoting.js';
import { targetName } from '../plan/plan.js';
import { cleanText } from '../text.js';
import { columnLabel, type Problem, type Verdict } from './verdict.js';

export interface SkippedRow {
  number: number;
  /** One for each column of the file's header. */
  cells: string[];
  reason: Reason;
  /** Text if it has been worded already, as in a row that is read back from a log. */
  message: Explanation | string;
  /** The log's `import_notes`, with which `asNoted` makes the cells the file's row again. */
  notes: string;
}

/** A message that has no language yet. Plain JSON. */
export interface Explanation {
  problems: (Message & Pick<Problem, 'column' | 'target'>)[];
  /** How many problems the row has beyond those. */
  more?: number;
  /** The row's other cells were imported. */
  wentIn?: true;
}

const MOST_CELLS_NAMED = 5;
const LONGEST_MESSAGE = 1000;

export function explain({ problems, wentIn }: Verdict): Explanation {
  return {
    problems: problems
      .slice(0, MOST_CELLS_NAMED)
      .map(({ fault: { code, params }, column, target }) => ({ code, params, column, target })),
    more: problems.length > MOST_CELLS_NAMED ? problems.length - MOST_CELLS_NAMED : undefined,
    wentIn: wentIn && true,
  };
}

/** The row's `import_message`: its first few problems, as far as they fit, and how many more it has. */
export function rowMessage(row: SkippedRow, header: string[], language: Language): string {
  if (typeof row.message === 'string') return row.message;
  const { problems, more = 0, wentIn } = row.message;
  const sentences = problems.map((problem) => {
    const words = say(problem, language);
    if (problem.column === undefined) return words;
    const text = cleanText(row.cells[problem.column] ?? '');
    return `${problemLabel(header, problem)}${text === '' ? '' : `: ${quote(text)}`} ${words}`;
  });
  for (; ; sentences.pop()) {
    const count = more + problems.length - sentences.length;
    let text = sentences.join(' ');
    if (count > 0) text += ` ${say(message('more_faults', { count }), language)}`;
    if (wentIn) text += ` ${say(message('rest_went_in'), language)}`;
    if (text.length <= LONGEST_MESSAGE) return text;
    if (sentences.length === 1) return clip(text, LONGEST_MESSAGE - 1);
  }
}

/** The column that a problem is about or, for one value given to everyone, its target. */
export function problemLabel(header: string[], { column = -1, target }: Omit<Problem, 'fault'>): string {
  return column < 0 && target ? targetName(target) : columnLabel(header, column);
}
