// What orders, a date or an exclusive list do beyond a job's rows, in words for a terminal.

import { exclusiveItems, PURCHASE_OUTCOMES } from '../vocabulary/effects.js';
import type { JobStats, Validation } from '../vocabulary/reports.js';
import { figure } from './format.js';
import { words } from './words/index.js';

export function describeEffects(report: Partial<JobStats & Validation>, mappings: unknown): string[] {
  const { orders, older, removedFrom, removalRefused, holders } = report;
  const items = exclusiveItems(mappings);
  const lose = report.willUpdate === undefined ? words().lost : words().willLose;
  return [
    orders && describeOrders(orders),
    older && words().older(older),
    removedFrom !== undefined && lose(removedFrom, items) + (holders ? words().holders(holders) : ''),
    removalRefused && words().removalRefused(removalRefused, items),
  ].flatMap((line) => line || []);
}

function describeOrders(orders: NonNullable<JobStats['orders']>): string {
  const kinds = PURCHASE_OUTCOMES.filter((kind) => orders[kind] > 0);
  const total = kinds.reduce((sum, kind) => sum + orders[kind], 0);
  const said = kinds.map((kind) => words().orderKinds[kind](figure(orders[kind])));
  return `${words().orders(total)}${said.length > 0 ? `: ${said.join(', ')}` : ''}`;
}
