// How a spec fares on a file's first rows. Only a dry run speaks for the whole file.

import { createCellReader, type Reading } from '../../../rules/cells/read.js';
import { Survey } from '../../../rules/columns/survey.js';
import { keyField, keysOf, type Mapping, type Plan, targetName } from '../../../rules/plan/plan.js';
import { cellText } from '../../../rules/table.js';
import { isBlank } from '../../../rules/text.js';
import { Fault } from '../../../vocabulary/faults.js';
import type { JobOptions, MappingInput } from '../../../vocabulary/spec.js';
import { clip } from '../../../words/quoting.js';
import type { Review, SampleCell } from '../schemas.js';
import { countedRows, statusesOf } from './counted-rows.js';
import type { EarlierJob } from './earlier.js';
import { withOnlyEdits } from './exported.js';
import { type Probe, probeOf } from './key-candidates.js';
import { rowsFound, type Tried } from './keys.js';
import { questionsOnOrders } from './order-questions.js';
import { recogniseOrders } from './orders.js';
import { type MappedColumn, questionsOn } from './questions.js';
import { type Column, requireColumn, type Sample, shareOf, usableColumns } from './sample.js';
import { questionOnTimestamp } from './timestamps.js';
import { proposeValues } from './values.js';

const VALID_SHOWN = 3;
const FAULTY_SHOWN = 2;
const LONGEST_CELL = 200;

export function probesOf(plan: Plan, sample: Sample): Probe[] {
  const columns = usableColumns(sample);
  return keysOf(plan).map((key) => probeOf(key, requireColumn(columns, key.column), sample, plan.locale));
}

interface Reviewed {
  keys: Tried[];
  options: JobOptions;
  earlier: EarlierJob[];
  /** As the user gave them. */
  mappings?: MappingInput[];
}

export function review(
  plan: Plan,
  sample: Sample,
  { keys, options, earlier, mappings = [] }: Reviewed,
): Review {
  const columns = usableColumns(sample);
  for (const name of plan.mappings.flatMap(({ per = [] }) => per)) requireColumn(columns, name);
  const { where = [] } = options;
  const friendOfRow = new Map(sample.rows.map((row, place) => [row, friendOf(keys, place)]));
  // A row that is left out has no faults, and raises no question.
  const kept = countedRows(sample, where);
  const friends = kept.map((row) => friendOfRow.get(row));
  const counted = withOnlyEdits({ ...sample, rows: kept }, plan);
  const reach = (found: number): Pick<Review, 'found' | 'share'> => ({
    found,
    share: shareOf(found, sample),
  });
  const mapped = plan.mappings
    .filter(({ column }) => column !== '')
    .map((mapping) => {
      const column = requireColumn(columns, mapping.column);
      const { values, reasons } = proposeValues(mapping, column, counted, earlier, plan.locale);
      return {
        ...mapColumn(mapping, column, plan, counted, friends),
        values: reasons.length > 0 ? values : undefined,
      };
    });
  const keyColumns = keysOf(plan).map(({ column }) => column);
  const orders = sample.exported ? undefined : recogniseOrders(sample, keyColumns);
  const onTimestamp = sample.isLog || sample.exported ? undefined : questionOnTimestamp(plan, mappings);
  const takesNewest = Boolean(onTimestamp) || plan.mappings.some(({ asOf }) => asOf);
  const job = { options, isLog: sample.isLog, takesNewest, orders };
  return {
    sampled: sample.rows.length,
    ...reach([...friendOfRow.values()].filter(Boolean).length),
    keys: keys.map((tried) => ({
      field: keyField(tried.key),
      csvColumn: tried.key.column,
      ...reach(rowsFound(tried)),
    })),
    samples: mapped.map(({ mapping, rows, values }) => ({
      target: targetName(mapping.target),
      cells: shownCells(rows),
      values,
    })),
    statuses: statusesOf(sample, where),
    orders,
    questions: [
      ...questionsOnOrders({ plan, sample, where, orders, counted: counted.rows, friends }),
      ...(onTimestamp ? [onTimestamp] : []),
      ...mapped.flatMap((column) => questionsOn(column, job)),
    ],
  };
}

/** The one friend whom all of the row's keys that find anyone have in common. */
function friendOf(keys: Tried[], place: number): string | undefined {
  const [first = [], ...rest] = keys
    .map(({ friends }) => friends[place] ?? [])
    .filter(({ length }) => length);
  const [only, rival] = first.filter((id) => rest.every((found) => found.includes(id)));
  return rival ? undefined : only;
}

function mapColumn(
  mapping: Mapping,
  { index }: Column,
  { key, locale }: Plan,
  { header, rows }: Sample,
  friends: (string | undefined)[],
): MappedColumn {
  const readerOf = (variant: Mapping): ((place: number) => Reading) => {
    const survey = new Survey(
      { key, mappings: [variant], locale },
      { header, keyIndex: 0, mappingIndexes: [index], origin: '' },
    );
    for (const row of rows) survey.see(row);
    const read = createCellReader(variant, locale, survey.findings().evidence[0] ?? {});
    return (place) => read(rows[place]?.cells[index]);
  };
  const read = readerOf(mapping);
  return {
    mapping,
    rows: rows.map(({ number, cells }, place) => ({
      number,
      cell: cells[index] ?? '',
      reading: read(place),
      friend: friends[place],
    })),
    readWith: (options, place) => readerOf({ ...mapping, ...options, per: mapping.per })(place),
  };
}

function shownCells(rows: MappedColumn['rows']): SampleCell[] {
  const filled = rows.filter(({ cell }) => !isBlank(cell));
  const texts = filled.map(({ cell }) => clip(cellText(cell), LONGEST_CELL));
  const shown = filled.flatMap(({ number, reading }, place): SampleCell[] => {
    const cell = texts[place] ?? '';
    if (texts.indexOf(cell) < place) return [];
    if (reading instanceof Fault)
      return [{ row: number, cell, fault: { code: reading.code, params: reading.params } }];
    return [
      { row: number, cell, value: typeof reading === 'string' ? clip(reading, LONGEST_CELL) : reading },
    ];
  });
  return [
    ...shown.filter(({ fault }) => !fault).slice(0, VALID_SHOWN),
    ...shown.filter(({ fault }) => fault).slice(0, FAULTY_SHOWN),
  ];
}
