import { type Message, message } from '../words/index.js';

/** For a column that has commas and other separators: those alone, all of them, or commas alone. */
export function separatorAnswers(seen: string[]): { label: Message; mapping: { separators: string[] } }[] {
  return [seen.filter((separator) => separator !== ','), seen, [',']].map((separators) => ({
    label: message('answer.separators', { separators }),
    mapping: { separators },
  }));
}
