import type { VNode } from 'preact';
import { exclusiveItems, PURCHASE_OUTCOMES } from '../../vocabulary/effects.js';
import type { MappingInput } from '../../vocabulary/spec.js';
import type { Report, Validation } from '../types.js';
import { useWords } from '../words/index.js';
import { Notice } from './notice.js';

/** What orders, a date or a list for these friends only do beyond the rows. */
export function Effects({ report, mappings }: { report: Report; mappings?: MappingInput[] }): VNode {
  const words = useWords().effects;
  const { orders, older = 0, removedFrom = 0, removalRefused = 0 } = report;
  const { holders }: Partial<Validation> = 'willUpdate' in report ? report : {};
  const items = exclusiveItems(mappings) || words.listed;
  const kinds = PURCHASE_OUTCOMES.flatMap((kind) => (orders?.[kind] ? { kind, count: orders[kind] } : []));
  return (
    <>
      {kinds.length > 0 && (
        <p>
          <b>{words.orders(kinds.reduce((sum, { count }) => sum + count, 0))}:</b>{' '}
          {kinds.map(({ kind, count }) => words.kinds[kind](count)).join(', ')}
        </p>
      )}
      {older > 0 && <p>{words.older(older)}</p>}
      {removedFrom > 0 &&
        ('willUpdate' in report ? (
          <Notice tone="warn">
            {words.willLose(removedFrom, items)} {holders ? words.holders(holders) : ''}
          </Notice>
        ) : (
          <p>{words.lost(removedFrom, items)}</p>
        ))}
      {removalRefused > 0 && <Notice tone="warn">{words.refused(removalRefused, items)}</Notice>}
    </>
  );
}
