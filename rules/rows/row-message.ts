import { type Language, message, say } from '../../words/index.js';
import { clip, quote } from '../../words/quoting.js';
import { targetName } from '../plan/plan.js';
import { cellText, type Row } from '../table.js';
import { cleanText } from '../text.js';
import type { RowReader } from './row-reader.js';
import { columnLabel, type Problem, type Verdict } from './verdict.js';

const MOST_CELLS_NAMED = 5;
const LONGEST_MESSAGE = 1000;

/** A logged row's `import_message`: its first few problems, as far as they fit, and how many more it has. */
export function rowMessage(
  reader: RowReader,
  row: Row,
  { problems, wentIn }: Verdict,
  language: Language,
): string {
  const sentences = problems
    .slice(0, MOST_CELLS_NAMED)
    .map((problem) => sentence(reader, row, problem, language));
  for (; ; sentences.pop()) {
    const count = problems.length - sentences.length;
    const ends = [count > 0 && message('more_faults', { count }), wentIn && message('rest_went_in')];
    const text = [...sentences, ...ends.flatMap((end) => (end ? say(end, language) : []))].join(' ');
    if (text.length <= LONGEST_MESSAGE) return text;
    if (sentences.length === 1) return clip(text, LONGEST_MESSAGE - 1);
  }
}

function sentence(reader: RowReader, { cells }: Row, problem: Problem, language: Language): string {
  const words = say(problem.fault, language);
  if (problem.column === undefined) return words;
  const text = cleanText(cellText(cells[problem.column] ?? ''));
  return `${problemLabel(reader, problem)}${text === '' ? '' : `: ${quote(text)}`} ${words}`;
}

/** The column that a problem is about or, for one value given to everyone, its target. */
export function problemLabel(reader: RowReader, { column = -1, target }: Problem): string {
  return column < 0 && target ? targetName(target) : columnLabel(reader, column);
}
