// All that is known of someone who is to be forgotten.
import type { Cell } from '../../../rules/table.js';
import { Finder } from './finder.js';
import { caseless, type KeyReader, type KeyValue, nameOf } from './keys.js';

/** A key that more people than this have besides is a placeholder. Up to it, they may be a family. */
export const LARGEST_FAMILY = 3;

export interface Trace extends KeyValue {
  /** The request named it; or the friend has it or had it; or only a row of theirs gave it. */
  source: 'asked' | 'stored' | 'learnt';
  shared?: 'family' | 'placeholder';
  /** Several other people's rows name it, as they do a referrer's phone. */
  cited?: true;
}

/** Plain JSON. */
export interface Known {
  ids: string[];
  /** Deleted friends who may be the person. Their changes go too, as no undo needs them, but lead nowhere. */
  doubtfulIds: string[];
  traces: Trace[];
  names: string[];
}

export class Person {
  readonly ids = new Set<string>();
  readonly doubtfulIds = new Set<string>();
  /** Of the keys that stand beside the person's in some row, those that another friend has. By `nameOf`. */
  readonly othersKeys = new Set<string>();
  private readonly byName = new Map<string, Trace>();
  private readonly names = new Set<string>();
  private built: Finder<Trace> | undefined;

  constructor(readonly keys: KeyReader) {}

  get traces(): Trace[] {
    return [...this.byName.values()];
  }

  get finder(): Finder<Trace> {
    this.built ??= new Finder(this.traces, this.keys.locale.country);
    return this.built;
  }

  get known(): Known {
    const { ids, doubtfulIds, traces, names } = this;
    return { ids: [...ids], doubtfulIds: [...doubtfulIds], traces, names: [...names] };
  }

  /** The friends whose changes are to go. */
  get erasedIds(): string[] {
    return [...new Set([...this.ids, ...this.doubtfulIds])];
  }

  add({ ids = [], doubtfulIds = [], traces = [], names = [] }: Partial<Known>): void {
    for (const id of ids) this.ids.add(id);
    for (const id of doubtfulIds) this.doubtfulIds.add(id);
    for (const name of names) this.names.add(caseless(name).trim());
    for (const trace of traces) {
      const known = this.byName.get(nameOf(trace));
      if (!known) this.byName.set(nameOf(trace), { ...trace });
      else if (known.source === 'learnt') known.source = trace.source;
    }
    this.built = undefined;
  }

  learn(keys: KeyValue[], source: Trace['source']): void {
    this.add({ traces: keys.map(({ field, text }) => ({ field, text, source })) });
  }

  isSameAs({ ids, traces }: Known): boolean {
    if (ids.length > 0 && this.ids.size > 0) return ids.some((id) => this.ids.has(id));
    return traces.some((trace) => (!trace.shared || trace.source === 'asked') && this.traceOf(trace));
  }

  traceOf(key: KeyValue): Trace | undefined {
    return this.byName.get(nameOf(key));
  }

  /** The person's keys in a cell, which is one of `field` if that is given. */
  find(text: string, field?: string, cell: Cell = text): Trace[] {
    const exact = field === undefined ? [] : this.keys.read(field, cell);
    return [...new Set([...this.finder.find(text), ...exact.flatMap((key) => this.traceOf(key) ?? [])])];
  }

  /** Whether the text holds a key that nobody else has. */
  isIn(text: string): boolean {
    return this.finder.find(text).some(({ shared }) => !shared);
  }

  /** Whether the cell is the person's name, alone or as one of its words. */
  isNamedIn(text: string): boolean {
    const padded = ` ${caseless(text)} `;
    return [...this.names].some((name) => name !== '' && padded.includes(` ${name} `));
  }

  /** Notes that this many other people have the key too. */
  share(trace: Trace, others: number): void {
    if (others === 0 || trace.shared === 'placeholder') return;
    trace.shared = others > LARGEST_FAMILY ? 'placeholder' : 'family';
  }
}
