// What a job that counts must be told of its file: which statuses count, what one order is, and whether all orders are there.

import { CANCELLED, isStatusColumn } from '../../../rules/orders/columns.js';
import { createIdReader } from '../../../rules/orders/purchase-ids.js';
import { counts, countsById, keysOf, type Mapping, type Plan, targetName } from '../../../rules/plan/plan.js';
import type { Row } from '../../../rules/table.js';
import type { Condition } from '../../../vocabulary/spec.js';
import { message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { Orders, Question } from '../schemas.js';
import { hasCondition, valuesOf } from './counted-rows.js';
import { orderColumn } from './orders.js';
import { type Column, findColumn, type Sample, usableColumns } from './sample.js';

interface Counting {
  plan: Plan;
  sample: Sample;
  where: Condition[];
  orders: Orders | undefined;
  /** The rows that `where` lets in, and the friend whom each finds. */
  counted: Row[];
  friends: (string | undefined)[];
}

export function questionsOnOrders(job: Counting): Question[] {
  if (job.sample.isLog) return [];
  return [...whichStatuses(job), ...oneOrder(job), ...allOrNew(job)];
}

function about({ column, target }: Mapping): Pick<Question, 'csvColumn' | 'target'> {
  return { csvColumn: column, target: targetName(target) };
}

/** One status column of a file of orders is asked about, and then any other that would let a cancelled order in. */
function whichStatuses({ plan, sample, where, orders, counted }: Counting): Question[] {
  const mapping = plan.mappings.find((own) => counts(own) && own.per?.length !== 0);
  const columns = usableColumns(sample).filter(({ name }) => isStatusColumn(name));
  const open = columns.filter((column) => !hasCondition(column, where));
  const says = (column: Column, test: RegExp): boolean =>
    valuesOf(counted, column).some(({ value }) => test.test(value));
  const isFirst = orders && open.length === columns.length;
  const column = open.find((own) => says(own, CANCELLED)) ?? (isFirst && open.find((own) => says(own, /./)));
  if (!mapping || !column) return [];
  const answers = valuesOf(sample.rows, column).map(({ value, count }) => ({
    label: message('answer.status', { value, count }),
    options: { where: [{ csvColumn: column.name, in: [value] }] },
  }));
  const ask = message('question.order_statuses', { column: clip(column.name) });
  return [{ code: 'order_statuses', ...about(mapping), csvColumn: column.name, ask, answers, several: true }];
}

/** Asked where the job would fail as `unclear_orders`. */
function oneOrder({ plan, sample, orders, counted, friends }: Counting): Question[] {
  const columns = usableColumns(sample).filter(
    (own) => !keysOf(plan).some((key) => findColumn([own], key.column)),
  );
  const order = orderColumn(columns, sample.rows);
  if (!order) return [];
  const readId = createIdReader([order.index], plan.locale);
  const ids = counted.flatMap(({ cells }, place) => {
    const id = readId(cells);
    return friends[place] && typeof id === 'string' ? `${friends[place]} ${id}` : [];
  });
  if (new Set(ids).size === ids.length) return [];

  const ways = [[order.name], ...(orders?.item ? [[order.name, orders.item]] : []), []];
  return plan.mappings
    .filter((mapping) => counts(mapping) && !mapping.per && mapping.column !== '')
    .map((mapping) => ({
      code: 'repeated_orders',
      ...about(mapping),
      ask: message('question.repeated_orders', { column: clip(mapping.column), order: clip(order.name) }),
      answers: ways.map((per) => ({
        label: message('answer.per', { columns: per.map((name) => clip(name)) }),
        mapping: { per },
      })),
    }));
}

function allOrNew({ plan, orders }: Counting): Question[] {
  const open = plan.mappings.filter((own) => counts(own) && own.modeIsDefault && (orders || countsById(own)));
  const [first, ...rest] = open;
  if (!first) return [];
  const byId = open.every(countsById);
  return [
    {
      code: 'all_or_new',
      ...about(first),
      alsoTargets: rest.map(({ target }) => targetName(target)),
      ask: message('question.all_or_new'),
      answers: [
        { label: message('answer.new_orders', { byId }), mapping: { mode: 'add' } },
        { label: message('answer.all_orders'), mapping: { mode: 'set' } },
      ],
    },
  ];
}
