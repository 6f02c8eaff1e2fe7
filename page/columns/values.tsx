// What a column's cells become, and what they may be.

import type { VNode } from 'preact';
import type { SampleCell } from '../../features/proposal/schemas.js';
import type { MappingInput } from '../../vocabulary/spec.js';
import { message, say } from '../../words/index.js';
import { Button } from '../parts/button.js';
import { Chip } from '../parts/chip.js';
import type { Editing } from '../parts/setting.js';
import { withMapping } from '../settings.js';
import { valueText } from '../targets.js';
import type { Target } from '../types.js';
import { useWords } from '../words/index.js';

const FEW = 8;

interface Props {
  mapping: MappingInput;
  target: Target;
}

export function Stored({ cells, mapping, target }: Props & { cells: SampleCell[] }): VNode {
  const t = useWords();
  // A count stores how many cells there are, not any of them.
  const stored = mapping.combine === 'count' ? [] : cells.filter(({ value }) => value !== undefined);
  const texts = stored.map(({ value }) => valueText(t, value, target));
  const isPartOfValue = mapping.combine || mapping.mode === 'add' || mapping.mode === 'remove';
  const faulty = cells.find(({ fault }) => fault);
  return (
    <div class="stored quiet">
      {texts.length > 0 && (
        <p>
          {isPartOfValue ? t.columns.readAs : t.columns.storedAs}: <b>{[...new Set(texts)].join(' · ')}</b>
        </p>
      )}
      {faulty?.fault && (
        <p class="doubt">
          {t.row(faulty.row)}: “{faulty.cell}” {say(faulty.fault, t.language)}
        </p>
      )}
    </div>
  );
}

export function Replacements({
  mapping,
  target,
  suggested,
  choices,
  onChange,
}: Props & Editing & { suggested: MappingInput['values'] }): VNode | null {
  const t = useWords();
  const given = Object.entries(mapping.values ?? {});
  const offered = Object.entries(suggested ?? {}).filter(
    ([from]) => !Object.hasOwn(mapping.values ?? {}, from),
  );
  if (given.length + offered.length === 0) return null;
  const pair = ([from, to]: [string, unknown]): string => `${from} → ${valueText(t, to, target)}`;
  const set = (pairs: typeof given): void =>
    onChange(
      withMapping(choices, target.name, (own) => ({
        ...own,
        values: pairs.length > 0 ? Object.fromEntries(pairs) : undefined,
      })),
    );
  return (
    <div class="tools replacements">
      {given.length > 0 && <span class="quiet">{t.columns.replacements}:</span>}
      {given.map((entry) => (
        <Chip
          key={entry[0]}
          text={pair(entry)}
          onRemove={() => set(given.filter((other) => other !== entry))}
        />
      ))}
      {offered.length > 0 && (
        <Button look="link" onClick={() => set([...given, ...offered])}>
          {t.columns.suggested(offered.map(pair).join(', '))}
        </Button>
      )}
    </div>
  );
}

/** Those that an earlier job or the check chose. Without them, the question is asked again. */
export function Separators({
  mapping: { separators },
  target,
  choices,
  onChange,
}: Props & Editing): VNode | null {
  const t = useWords();
  if (!separators) return null;
  const text = say(message('answer.separators', { separators }), t.language);
  const remove = (): void =>
    onChange(withMapping(choices, target.name, (own) => ({ ...own, separators: undefined })));
  return (
    <div class="tools replacements">
      <Chip text={text} onRemove={remove} />
    </div>
  );
}

export function Allowed({ target: { options = [] } }: { target: Target }): VNode | null {
  const words = useWords().columns;
  if (options.length === 0) return null;
  if (options.length <= FEW) {
    return (
      <p class="quiet">
        {words.allowed}: {options.join(', ')}
      </p>
    );
  }
  return (
    <details class="quiet">
      <summary>{words.allAllowed(options.length)}</summary>
      {options.join(', ')}
    </details>
  );
}
