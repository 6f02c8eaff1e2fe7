// Replacements for the words that a target refuses.

import { createCellReader } from '../../../rules/cells/read.js';
import { ListSplitter } from '../../../rules/cells/separators.js';
import { mayRepeat } from '../../../rules/plan/own-values.js';
import { type Locale, type Mapping, targetName } from '../../../rules/plan/plan.js';
import { cellText } from '../../../rules/table.js';
import { cleanText, columnName } from '../../../rules/text.js';
import { Fault } from '../../../vocabulary/faults.js';
import type { MappingOptions } from '../../../vocabulary/spec.js';
import { type Message, message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { EarlierJob } from './earlier.js';
import { optionMeaning } from './same-words.js';
import type { Column, Sample } from './sample.js';

type Values = NonNullable<MappingOptions['values']>;

/** What an earlier job made of a word comes before what the word plainly means. */
export function proposeValues(
  mapping: Mapping,
  { index, name }: Column,
  sample: Sample,
  earlier: EarlierJob[],
  locale: Locale,
): { values: Values; reasons: Message[] } {
  const remembered = rememberedFor(mapping, earlier);
  if (remembered.size === 0 && !mapping.options) return { values: {}, reasons: [] };

  const refuses = (word: string, values: Values | undefined): boolean =>
    createCellReader({ ...mapping, values }, locale, {})(word) instanceof Fault;
  const read = createCellReader(mapping, locale, {});
  const splitter = new ListSplitter(mapping);
  const words = sample.rows
    .map(({ cells }) => cellText(cells[index] ?? ''))
    .flatMap((text) => (mapping.kind === 'list' ? splitter.items(text) : text))
    .map(cleanText);

  const found = [...new Map(words.map((word) => [columnName(word), word]))].flatMap(([comparable, from]) => {
    if (!(read(from) instanceof Fault)) return [];
    const { job, to } = remembered.get(comparable) ?? { to: optionMeaning(from, mapping.options ?? []) };
    // The account's options may have changed since that job.
    return to === undefined || refuses(from, { [from]: to }) ? [] : [{ from, to, job }];
  });
  return {
    values: Object.fromEntries(found.map(({ from, to }) => [from, to])),
    reasons: found.map(({ from, to, job }) => {
      const params = { column: clip(name), from: clip(from), to: clip(String(to ?? '')) };
      return job
        ? message('proposed.earlier_word', { ...params, job })
        : message('proposed.same_word', params);
    }),
  };
}

function rememberedFor(
  written: Mapping,
  earlier: EarlierJob[],
): Map<string, { to: Values[string]; job?: number }> {
  const entries = earlier.toReversed().flatMap(({ id, mappings }) => {
    const { values } = mappings.find((mapping) => mapping.target === targetName(written.target)) ?? {};
    return Object.entries(values ?? {})
      .filter(([, to]) => mayRepeat(written, to, 'any'))
      .map(([from, to]) => [columnName(from), { to, job: id }] as const);
  });
  return new Map(entries);
}
