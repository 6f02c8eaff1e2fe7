// What orders, a date or an exclusive list do beyond a job's rows, in words for a terminal.
import type { JobStats, Validation } from '../vocabulary/reports.js';
import { figure } from './format.js';

function some(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `mappings` are as the job's row has them, and may be anything. */
export function describeEffects(report: Partial<JobStats & Validation>, mappings: unknown): string[] {
  const { orders, older, removedFrom, removalRefused, holders } = report;
  const items = (Array.isArray(mappings) ? mappings : [])
    .flatMap((own) => (own?.exclusive ? own.value : []))
    .join(', ');
  const lose = report.willUpdate === undefined ? 'lost' : 'would lose';
  return [
    orders && describeOrders(orders),
    older && `${some(older, 'row')} ${older === 1 ? 'is' : 'are'} older than what is stored`,
    removedFrom !== undefined &&
      `${some(removedFrom, 'friend')} ${lose} ${items}${holders ? `, of the ${figure(holders)} who have it` : ''}`,
    removalRefused && `${some(removalRefused, 'friend')} kept ${items}, as the CMS refused the change`,
  ].flatMap((line) => line || []);
}

function describeOrders(orders: NonNullable<JobStats['orders']>): string {
  const parts = [
    [orders.new, 'new'],
    [orders.countedBefore, 'counted before'],
    [orders.changed, 'with a changed amount'],
    [orders.takenBack, 'taken back'],
  ] as const;
  const total = parts.reduce((sum, [count]) => sum + count, 0);
  const said = parts.filter(([count]) => count > 0).map(([count, what]) => `${figure(count)} ${what}`);
  return `${some(total, 'order')}${said.length > 0 ? `: ${said.join(', ')}` : ''}`;
}
