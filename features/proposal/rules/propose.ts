import { planned, uniqueKeyOf } from '../../../rules/plan/make-plan.js';
import { type Catalog, type Key, keyField, type Locale } from '../../../rules/plan/plan.js';
import { columnName } from '../../../rules/text.js';
import { type KeyInput, type MappingInput, MOST_KEYS } from '../../../vocabulary/spec.js';
import { type Message, message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { Orders, Proposal } from '../schemas.js';
import { type EarlierJob, fitted, jobToRepeat, withoutAllOrders } from './earlier.js';
import { proposeForExport } from './exported.js';
import { mappingsByName } from './mappings.js';
import { namesMemberNumber } from './names.js';
import { mappingsOfOrders, recogniseOrders } from './orders.js';
import { type Column, findColumn, type Sample, usableColumns } from './sample.js';
import { mappingOfTimestamp, namesTimestamp } from './timestamps.js';
import { proposeValues } from './values.js';

export interface Known {
  catalog: Catalog;
  locale: Locale;
  /** The account's imports that went in and stayed in, newest first. */
  earlier: EarlierJob[];
  /** The job whose error log the file is. */
  corrected?: EarlierJob;
  /** What the user has chosen, rather than have it proposed. */
  keys?: KeyInput[];
  mappings?: MappingInput[];
  /** Tries the file's columns on the account's friends, so it is called only if no keys are known. */
  findKeys(): Promise<{ keys: Key[]; reasons: Message[] }>;
}

export async function propose(sample: Sample, known: Known): Promise<Proposal> {
  const { catalog, earlier, corrected } = known;
  if (sample.exported && !corrected) return proposeForExport(sample, sample.exported, known);
  const columns = usableColumns(sample);
  const repeated = corrected ? fitted(corrected, columns) : jobToRepeat(earlier, sample, columns);
  const source = corrected ? 'corrected_job' : repeated ? 'earlier_job' : 'column_names';

  const settled = known.keys ?? repeated?.keys ?? [];
  const found = settled.length > 0 ? { keys: [], reasons: [] } : await known.findKeys();
  const keys = [...settled, ...found.keys.map((key) => ({ field: keyField(key), csvColumn: key.column }))];

  // A further key that is only proposed is written too: the friend whom another key finds may lack it.
  const onlyMatched = settled.length > 0 ? settled : keys.slice(0, 1);
  const byName = mappingsByName(columns, sample, catalog);
  const orders = recogniseOrders(
    sample,
    keys.map(({ csvColumn }) => csvColumn),
  );
  const timestamp = orders || sample.isLog ? undefined : columns.find(({ name }) => namesTimestamp(name));
  const offered = withOffers(byName.mappings, orders, timestamp, catalog);
  const fresh = (known.mappings ? [] : offered).filter(
    (mapping) =>
      !onlyMatched.some((key) => sameColumn(key, mapping)) && (!repeated || isNewTo(repeated, mapping)),
  );
  const inherited = corrected
    ? // A file of only the mended rows is no list of everyone.
      (repeated?.mappings ?? []).map(({ exclusive: _, ...mapping }) => mapping)
    : withoutAllOrders(repeated?.mappings ?? [], orders !== undefined);
  const mended = [...(known.mappings ?? inherited), ...fresh].map((mapping) =>
    withValues(mapping, columns, sample, known),
  );
  const mappings = mended.map(({ mapping }) => mapping);
  const member = known.keys || corrected ? undefined : memberNumberKey(keys, mappings, catalog);

  return {
    uniqueKey: uniqueKeyOf(member ? [...keys, member] : keys),
    mappings,
    options: {
      ...(!known.mappings && repeated?.options),
      ...(!sample.isLog && { headerRow: sample.headerRow }),
    },
    source,
    reasons: [
      ...(repeated && source !== 'column_names' ? [message(`proposed.${source}`, { job: repeated.id })] : []),
      ...found.reasons,
      ...(member ? [message('proposed.member_number', { column: clip(member.csvColumn) })] : []),
      ...(orders ? [message('proposed.orders', { order: orders.order && clip(orders.order) })] : []),
      ...(timestamp &&
      !mappings.some(({ csvColumn }) => sameColumn({ csvColumn }, { csvColumn: timestamp.name }))
        ? [message('proposed.timestamp', { column: clip(timestamp.name) })]
        : []),
      ...mappings
        .filter((mapping) => !mapping.csvColumn && planned(mapping, catalog)?.kind === 'list')
        .map(({ target }) => message('proposed.only_these', { target })),
      ...(fresh.some(({ part }) => part) ? byName.reasons : []),
      ...mended.flatMap(({ reasons }) => reasons),
    ],
  };
}

/** An order's figures take the place of what their columns and targets would get by name. */
function withOffers(
  byName: MappingInput[],
  orders: Orders | undefined,
  timestamp: Column | undefined,
  catalog: Catalog,
): MappingInput[] {
  const clashes = (offer: MappingInput, mapping: MappingInput): boolean =>
    offer.target === mapping.target || sameColumn(offer, mapping);
  const figures = orders ? mappingsOfOrders(orders, catalog) : [];
  const dated = timestamp && mappingOfTimestamp(timestamp.name, catalog);
  return [
    ...byName.filter((mapping) => !figures.some((figure) => clashes(figure, mapping))),
    ...figures,
    ...(dated && !byName.some((mapping) => clashes(dated, mapping)) ? [dated] : []),
  ];
}

/** It may find nobody yet. Once stored, it finds a member whose phone has changed, and tells a recycled phone. */
function memberNumberKey(keys: KeyInput[], mappings: MappingInput[], catalog: Catalog): KeyInput | undefined {
  if (keys.length === 0 || keys.length >= MOST_KEYS) return undefined;
  const { csvColumn, target } =
    mappings.find(
      (mapping) =>
        namesMemberNumber(mapping.csvColumn ?? '') &&
        mapping.target.startsWith('custom.') &&
        planned(mapping, catalog)?.kind === 'text' &&
        !keys.some((key) => key.field === mapping.target || sameColumn(key, mapping)),
    ) ?? {};
  return csvColumn && target ? { field: target, csvColumn } : undefined;
}

function sameColumn(a: Pick<MappingInput, 'csvColumn'>, b: Pick<MappingInput, 'csvColumn'>): boolean {
  return columnName(a.csvColumn ?? '') === columnName(b.csvColumn ?? '');
}

/** A column that the job's file lacked, or that was its key and is no key now. The rest it left out on purpose. */
function isNewTo({ keys, mappings, header }: EarlierJob, mapping: MappingInput): boolean {
  if (mappings.some((own) => own.target === mapping.target || sameColumn(own, mapping))) return false;
  const wasIgnored = header?.some((csvColumn) => sameColumn({ csvColumn }, mapping)) ?? true;
  return !wasIgnored || keys.some((key) => sameColumn(key, mapping));
}

function withValues(
  input: MappingInput,
  columns: Column[],
  sample: Sample,
  { catalog, earlier, locale }: Known,
): { mapping: MappingInput; reasons: Message[] } {
  const mapping = planned(input, catalog, locale);
  const column = findColumn(columns, input.csvColumn ?? '');
  const added = mapping && column && proposeValues(mapping, column, sample, earlier, locale);
  if (!added?.reasons.length) return { mapping: input, reasons: [] };
  return { mapping: { ...input, values: { ...input.values, ...added.values } }, reasons: added.reasons };
}
