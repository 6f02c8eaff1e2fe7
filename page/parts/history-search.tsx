import type { VNode } from 'preact';
import { useWords } from '../words/index.js';
import { Field, TextField } from './fields.js';

/** As typed. The days are both included. */
export type Search = Record<'name' | 'from' | 'to', string>;

export const NO_SEARCH: Search = { name: '', from: '', to: '' };

const BUDDHIST_YEARS = { from: 2400, ahead: 543 };

/** Midnight where the user is. A Thai user may type the year that the page shows her. */
function startOf(day: string, daysLater = 0): string | undefined {
  const [year = 0, month = 1, date = 1] = day.split('-').map(Number);
  // A year is typed a digit at a time.
  if (year < 1000 || year > 9998) return undefined;
  const western = year >= BUDDHIST_YEARS.from ? year - BUDDHIST_YEARS.ahead : year;
  return new Date(western, month - 1, date + daysLater).toISOString();
}

export function searchQuery({ name, from, to }: Search): Partial<Search> {
  return { name: name.trim().slice(0, 255) || undefined, from: startOf(from), to: startOf(to, 1) };
}

export function HistorySearch({
  search,
  onChange,
}: {
  search: Search;
  onChange(search: Search): void;
}): VNode {
  const words = useWords().history;
  return (
    <search class="fields search">
      <TextField label={words.name} value={search.name} onChange={(name) => onChange({ ...search, name })} />
      {(['from', 'to'] as const).map((end) => (
        <Field key={end} label={words[end]}>
          {(id) => (
            <input
              id={id}
              type="date"
              value={search[end]}
              onInput={({ currentTarget }) => onChange({ ...search, [end]: currentTarget.value })}
            />
          )}
        </Field>
      ))}
    </search>
  );
}
