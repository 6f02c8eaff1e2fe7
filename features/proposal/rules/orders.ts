// Recognises a file of orders, and says how its columns give a friend's total, number of orders and last order.

import { parseAmount } from '../../../rules/cells/amount.js';
import { isNoValue } from '../../../rules/cells/signs.js';
import { squeeze } from '../../../rules/columns/field-names.js';
import { isOrderColumn, isStatusColumn } from '../../../rules/orders/columns.js';
import type { Catalog } from '../../../rules/plan/plan.js';
import { cellText, type Row } from '../../../rules/table.js';
import { columnName } from '../../../rules/text.js';
import type { MappingInput } from '../../../vocabulary/spec.js';
import type { Figure, Orders } from '../schemas.js';
import { attributeNamed, namesMemberNumber } from './names.js';
import {
  ATTRIBUTES_FOR,
  ITEM_TOTALS,
  ITEMS,
  ORDER_DATES,
  ORDER_STATUS,
  ORDER_TOTALS,
  QUANTITIES,
  UNIT_PRICES,
} from './order-names.js';
import { type Column, type Sample, usableColumns } from './sample.js';

type Amount = Pick<Figure, 'csvColumn' | 'per'>;

/** Undefined for any other file. A log holds only some of a friend's rows, so it gives no totals. */
export function recogniseOrders(sample: Sample, keyColumns: string[]): Orders | undefined {
  if (sample.isLog) return undefined;
  const { rows } = sample;
  const keys = keyColumns.map(columnName);
  const columns = usableColumns(sample).filter(({ name }) => !keys.includes(columnName(name)));
  const order = orderColumn(columns, rows);
  const statuses = columns.filter(({ name }) => isStatusColumn(name));
  const hasAmounts = named(columns, [...ORDER_TOTALS, ...ITEM_TOTALS, ...UNIT_PRICES]).length > 0;
  const hasOrderStatuses = statuses.some((column) =>
    rows.some((row) => ORDER_STATUS.test(textIn(row, column))),
  );
  if (!(order ? hasAmounts || statuses.length > 0 : hasAmounts && hasOrderStatuses)) return undefined;

  const orders = order ? rowsByOrder(rows, order) : [];
  const item = named(columns, ITEMS).find((column) => tellsApart(orders, column));
  const amount = amountOf(columns, rows, { order, item, orders, statuses });
  const [date] = named(columns, ORDER_DATES);
  const counted = order ? { csvColumn: order.name, per: [order.name] } : amount;
  const figures: (Figure | undefined)[] = [
    amount && { figure: 'total', combine: 'sum', ...amount },
    counted && { figure: 'count', combine: 'count', ...counted },
    date && { figure: 'last', combine: 'max', csvColumn: date.name },
  ];
  return {
    order: order?.name,
    item: order && item?.name,
    figures: figures.flatMap((figure) => figure ?? []),
  };
}

/** For the attributes that are named for them. Whether they set or add is left to be asked. */
export function mappingsOfOrders({ figures }: Orders, catalog: Catalog): MappingInput[] {
  return figures.flatMap(({ figure, ...mapping }) => {
    const attribute = attributeNamed(catalog, figure === 'last' ? 'date' : 'number', ATTRIBUTES_FOR[figure]);
    return attribute ? { ...mapping, target: `custom.${attribute.key}` } : [];
  });
}

/** One that is named so comes before one whose values only look so. */
export function orderColumn(columns: Column[], rows: Row[]): Column | undefined {
  const cellsOf = ({ index }: Column): Row['cells'] => rows.map(({ cells }) => cells[index] ?? '');
  return (
    columns.find(({ name }) => isOrderColumn(name, [])) ??
    columns.find((column) => !namesMemberNumber(column.name) && isOrderColumn(column.name, cellsOf(column)))
  );
}

/** An order's total has one value in its rows. Any other amount is an item's, and needs the item's column. */
function amountOf(
  columns: Column[],
  rows: Row[],
  { order, item, orders, statuses }: { order?: Column; item?: Column; orders: Row[][]; statuses: Column[] },
): Amount | undefined {
  // Nothing multiplies a price by its quantity.
  const hasQuantities = named(columns, QUANTITIES).some((column) =>
    rows.some((row) => Number(textIn(row, column) || 1) !== 1),
  );
  const totals = named(columns, ORDER_TOTALS);
  const total = totals.find((column) => agrees(orders, column));
  const [price] = [
    ...totals.filter((column) => !agrees(orders, column)),
    ...named(columns, [...ITEM_TOTALS, ...(hasQuantities ? [] : UNIT_PRICES)]),
  ];
  // An order's total would still hold its cancelled items.
  const prefersItems = price && item && statuses.some((column) => !agrees(orders, column));
  if (total && !prefersItems) return { csvColumn: total.name, ...(order && { per: [order.name] }) };
  if (!price) return undefined;
  if (!order) return { csvColumn: price.name };
  // It may be either. If half of the longer orders repeat it, as when one order's total was edited, only the user can tell.
  const longer = orders.filter((own) => textsIn(own, price).length > 1);
  const repeating = longer.filter((own) => hasOneValue(own, price));
  if (longer.length > 0 && 2 * repeating.length >= longer.length) return { csvColumn: price.name };
  if (longer.length === 0 && (!item || orders.some((own) => own.length > 1)))
    return { csvColumn: price.name, per: [order.name] };
  return { csvColumn: price.name, ...(item && { per: [order.name, item.name] }) };
}

function named(columns: Column[], names: string[]): Column[] {
  const squeezed = columns.map(({ name }) => squeeze(name.replace(/\((?:บาท|thb|baht|฿)\)/i, '')));
  return names.flatMap((name) => columns.filter((_, at) => squeezed[at] === name));
}

function textIn({ cells }: Row, { index }: Column): string {
  return isNoValue(cells[index]) ? '' : columnName(cellText(cells[index] ?? ''));
}

function textsIn(rows: Row[], column: Column): string[] {
  return rows.map((row) => textIn(row, column)).filter(Boolean);
}

function rowsByOrder(rows: Row[], order: Column): Row[][] {
  const orders = new Map<string, Row[]>();
  for (const row of rows) {
    const id = textIn(row, order);
    if (id) orders.set(id, [...(orders.get(id) ?? []), row]);
  }
  return [...orders.values()];
}

/** One amount may be spelt in several ways, as `1,060.50` and `1060.5`. */
function meaningOf(text: string): string | number {
  const readings = parseAmount(text);
  return readings ? Number(readings['.'] ?? readings[',']) : text;
}

function hasOneValue(rows: Row[], column: Column): boolean {
  return new Set(textsIn(rows, column).map(meaningOf)).size <= 1;
}

function agrees(orders: Row[][], column: Column): boolean {
  return orders.every((rows) => hasOneValue(rows, column));
}

function tellsApart(orders: Row[][], column: Column): boolean {
  return orders.every((rows) => new Set(textsIn(rows, column)).size === rows.length);
}
