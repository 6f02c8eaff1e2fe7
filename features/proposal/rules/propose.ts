import { planned, uniqueKeyOf } from '../../../rules/plan/make-plan.js';
import { type Catalog, type Key, keyField, type Locale } from '../../../rules/plan/plan.js';
import { columnName } from '../../../rules/text.js';
import type { KeyInput, MappingInput } from '../../../vocabulary/spec.js';
import { type Message, message } from '../../../words/index.js';
import type { Proposal } from '../schemas.js';
import { type EarlierJob, fitted, jobToRepeat } from './earlier.js';
import { mappingsByName } from './mappings.js';
import { type Column, findColumn, type Sample, usableColumns } from './sample.js';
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
  const columns = usableColumns(sample);
  const repeated = corrected ? fitted(corrected, columns) : jobToRepeat(earlier, sample, columns);
  const source = corrected ? 'corrected_job' : repeated ? 'earlier_job' : 'column_names';

  const settled = known.keys ?? repeated?.keys ?? [];
  const found = settled.length > 0 ? { keys: [], reasons: [] } : await known.findKeys();
  const keys = [...settled, ...found.keys.map((key) => ({ field: keyField(key), csvColumn: key.column }))];

  // A further key that is only proposed is written too: the friend whom another key finds may lack it.
  const onlyMatched = settled.length > 0 ? settled : keys.slice(0, 1);
  const byName = mappingsByName(columns, sample, catalog);
  const fresh = (known.mappings ? [] : byName.mappings).filter(
    (mapping) =>
      !onlyMatched.some((key) => sameColumn(key, mapping)) && (!repeated || isNewTo(repeated, mapping)),
  );
  const mended = [...(known.mappings ?? repeated?.mappings ?? []), ...fresh].map((mapping) =>
    withValues(mapping, columns, sample, known),
  );

  return {
    uniqueKey: uniqueKeyOf(keys),
    mappings: mended.map(({ mapping }) => mapping),
    options: {
      ...(!known.mappings && repeated?.options),
      ...(!sample.isLog && { headerRow: sample.headerRow }),
    },
    source,
    reasons: [
      ...(repeated && source !== 'column_names' ? [message(`proposed.${source}`, { job: repeated.id })] : []),
      ...found.reasons,
      ...(fresh.some(({ part }) => part) ? byName.reasons : []),
      ...mended.flatMap(({ reasons }) => reasons),
    ],
  };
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
