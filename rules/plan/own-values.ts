// Which entries of a mapping's `values` mean the same in another file. Any other is one customer's own value.
import type { MappingInput, MappingOptions, TargetKind } from '../../vocabulary/spec.js';
import { cleanText } from '../text.js';
import type { Mapping } from './plan.js';

type Replacement = NonNullable<MappingOptions['values']>[string];
type Written = Pick<Mapping, 'kind' | 'target'>;

const KINDS_OF_WORDS: TargetKind[] = ['select', 'list', 'boolean'];
const BLANK_OR_ZERO = /^(0+([.,]0+)?)?$/;

export function mayRepeat({ kind, target }: Written, to: Replacement, file: 'same_columns' | 'any'): boolean {
  if (KINDS_OF_WORDS.includes(kind) || BLANK_OR_ZERO.test(cleanText(String(to ?? '')))) return true;
  return file === 'same_columns' && kind === 'text' && target.store === 'custom';
}

/** For the next file with the same columns. */
export function withoutOwnValues({ values, ...input }: MappingInput, written: Written): MappingInput {
  const kept = Object.entries(values ?? {}).filter(([, to]) => mayRepeat(written, to, 'same_columns'));
  return kept.length > 0 ? { ...input, values: Object.fromEntries(kept) } : input;
}
