// Each way to make one value of a friend's several rows. Rows arrive in any order, and none is kept.
import Big from 'big.js';
import type { JobOptions } from '../../vocabulary/spec.js';
import { addsNumbers, type Mapping, type Value } from '../plan/plan.js';
import { withoutLookalikes } from '../text.js';

export type Duplicates = NonNullable<JobOptions['duplicates']>;

/** What a friend's rows ask of one target: a value to write, null to clear, undefined to keep. */
export type Asked = Value | Big | null | undefined;

export interface Given {
  row: number;
  value: Value | null;
}

export interface Combiner {
  /** `id` names the row's purchase, for a mapping with `per`. */
  add(given: Given, id?: string): void;
  /** With the row that the value comes from, or the first of them. Undefined while no row has given any. */
  result(): { row: number; value: Asked } | undefined;
  /** The numbers of the first two rows that disagree, where they must not. */
  conflict?(): [number, number] | undefined;
}

type Ranking = (given: Given, best: Given) => boolean;

const earlier: Ranking = (given, best) => given.row < best.row;
const later: Ranking = (given, best) => given.row > best.row;
// Dates are ISO text, so they compare as numbers do.
const smaller: Ranking = (given, best) =>
  given.value === best.value ? earlier(given, best) : (given.value as number) < (best.value as number);
const greater: Ranking = (given, best) =>
  given.value === best.value ? earlier(given, best) : smaller(best, given);

class Best implements Combiner {
  private best: Given | undefined;

  constructor(private readonly beats: Ranking) {}

  add(given: Given): void {
    if (!this.best || this.beats(given, this.best)) this.best = given;
  }

  result(): Given | undefined {
    return this.best;
  }
}

class Sum implements Combiner {
  private row = Number.POSITIVE_INFINITY;
  private sum: Big | undefined;

  add({ row, value }: Given): void {
    this.row = Math.min(this.row, row);
    this.sum = Big(value as number).plus(this.sum ?? 0);
  }

  result(): ReturnType<Combiner['result']> {
    return this.sum && { row: this.row, value: this.sum };
  }
}

/** The items of all rows, each where the file first has it. */
class Union implements Combiner {
  private readonly places = new Map<string, { row: number; index: number }>();

  add({ row, value }: Given): void {
    (value as string[]).forEach((item, index) => {
      if (row < (this.places.get(item)?.row ?? Number.POSITIVE_INFINITY))
        this.places.set(item, { row, index });
    });
  }

  result(): ReturnType<Combiner['result']> {
    const items = [...this.places].sort(([, a], [, b]) => a.row - b.row || a.index - b.index);
    return items[0] && { row: items[0][1].row, value: items.map(([item]) => item) };
  }
}

export class Agreement implements Combiner {
  private first: Given | undefined;
  /** The first row whose value differs from `first`'s. */
  private rival: Given | undefined;

  constructor(private readonly ignoresCase: boolean) {}

  add(given: Given): void {
    const { first, rival } = this;
    const differs = first !== undefined && this.spelling(given) !== this.spelling(first);
    if (!first || earlier(given, first)) {
      this.first = given;
      if (differs) this.rival = first;
    } else if (differs && (!rival || earlier(given, rival))) {
      this.rival = given;
    }
  }

  result(): Given | undefined {
    return this.first;
  }

  conflict(): [number, number] | undefined {
    return this.first && this.rival && [this.first.row, this.rival.row];
  }

  private spelling({ value }: Given): Given['value'] {
    if (typeof value !== 'string') return value;
    return this.ignoresCase ? value.toLowerCase() : withoutLookalikes(value);
  }
}

/** Keeps blanks out of `values`, so that they clear the target only if no row has a value. */
class ValuesBeforeBlanks implements Combiner {
  private readonly blanks = new Best(earlier);

  constructor(private readonly values: Combiner) {}

  add(given: Given): void {
    (given.value === null ? this.blanks : this.values).add(given);
  }

  result(): ReturnType<Combiner['result']> {
    return this.values.result() ?? this.blanks.result();
  }

  conflict(): [number, number] | undefined {
    return this.values.conflict?.();
  }
}

const COMBINERS: Record<NonNullable<Mapping['combine']>, () => Combiner> = {
  first: () => new Best(earlier),
  last: () => new Best(later),
  min: () => new Best(smaller),
  max: () => new Best(greater),
  sum: () => new Sum(),
  // Each cell that is counted reads as 1.
  count: () => new Sum(),
};

export function combinerFor(mapping: Mapping, duplicates: Duplicates): Combiner {
  // In `replace` a blank is an answer too, such as a box that was unticked the second time.
  if (mapping.combine === 'first' || mapping.combine === 'last') return COMBINERS[mapping.combine]();
  if (mapping.combine) return new ValuesBeforeBlanks(COMBINERS[mapping.combine]());
  if (mapping.kind === 'list') return new ValuesBeforeBlanks(new Union());
  if (addsNumbers(mapping)) return new Sum();
  // As if applied in file order: `fill` leaves no room after the first value.
  if (duplicates === 'merge') return new Best(mapping.mode === 'fill' ? earlier : later);
  return new ValuesBeforeBlanks(new Agreement(mapping.kind === 'email'));
}
