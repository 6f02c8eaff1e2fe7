import { createWitnessReader, type Watch } from '../cells/habits.js';
import type { Mapping } from '../plan/plan.js';
import type { Logged, Row, Trait } from '../table.js';
import type { Evidence, Example } from './evidence.js';
import { SwapSurvey } from './swap-survey.js';

/** The cells that answer one watch. */
class TraitCounts {
  total = 0;
  readonly traits = new Map<Trait, { example: Example; count: number }>();

  add(trait: Trait, row: number): void {
    this.total++;
    const witnesses = this.traits.get(trait);
    if (witnesses) witnesses.count++;
    else this.traits.set(trait, { example: { row }, count: 1 });
  }
}

/** Gathers the evidence of one mapping's column. */
export class ColumnSurvey {
  private readonly textOf: ReturnType<typeof createWitnessReader>;
  /** A padded row is malformed after all if a later row has less padding. */
  private readonly tallies: { watch: Watch; sure: TraitCounts; padded: TraitCounts }[];
  private readonly swaps: SwapSurvey | undefined;
  /** From a log's notes: the original file's witnesses, and how many of them were in the log's own rows. */
  private readonly noted = new Map<string, number>();
  private readonly inLog = new Map<string, number>();

  constructor(
    mapping: Mapping,
    private readonly index: number,
    watches: Watch[],
  ) {
    this.textOf = createWitnessReader(mapping);
    this.swaps = mapping.kind === 'date' ? new SwapSurvey(mapping) : undefined;
    this.tallies = watches.map((watch) => ({ watch, sure: new TraitCounts(), padded: new TraitCounts() }));
  }

  see({ cells, number }: Row, isPadded: boolean): void {
    this.swaps?.see(cells[this.index]);
    const text = this.textOf(cells[this.index]);
    if (text === '') return;
    for (const { watch, sure, padded } of this.tallies) {
      const tally = isPadded ? padded : sure;
      const trait = tally.total < watch.enough && watch.shownBy(text);
      if (trait) tally.add(trait, number);
    }
  }

  forgetPaddedRows(): void {
    for (const tally of this.tallies) tally.padded = new TraitCounts();
  }

  readNotes(habits: Logged['habits']): void {
    // A column that feeds two targets has its notes twice.
    const own = new Set(habits.filter(([index]) => index === this.index).map(([, habit]) => habit));
    for (const habit of own) {
      const [trait = '', count] = habit.split('=');
      if (count === 'here') this.inLog.set(trait, (this.inLog.get(trait) ?? 0) + 1);
      else this.noted.set(trait, Math.max(this.noted.get(trait) ?? 0, Number(count) || Infinity));
    }
  }

  evidence(): Evidence {
    const evidence: Evidence = this.swaps?.evidence(this.noted) ?? {};
    for (const { watch, sure, padded } of this.tallies) {
      for (const trait of watch.traits) {
        const seen = [sure, padded].flatMap(({ traits }) => traits.get(trait) ?? []);
        const elsewhere = Math.max(0, (this.noted.get(trait) ?? 0) - (this.inLog.get(trait) ?? 0));
        const count = seen.reduce((sum, witnesses) => sum + witnesses.count, elsewhere);
        if (count === 0) continue;
        const example = seen[0]?.example;
        evidence[trait] = { ...(example && { example }), ...(count < watch.enough && { count }) };
      }
    }
    return evidence;
  }
}
