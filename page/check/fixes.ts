// Typed values, each for one cell of the file.
import { useEffect, useState } from 'preact/hooks';
import type { FixFault } from '../../features/proposal/schemas.js';
import type { Fix } from '../../vocabulary/spec.js';
import { post } from '../api.js';
import { type Choices, isOfColumn, specOf } from '../choices.js';
import type { Validation } from '../types.js';

const TYPING_PAUSE_MS = 400;

type FixedCell = Pick<Fix, 'row' | 'csvColumn'>;

export function isSameCell(a: FixedCell, b: FixedCell): boolean {
  return a.row === b.row && isOfColumn(a, b.csvColumn);
}

/** An empty text takes these cells' fixes back. */
export function withFix(choices: Choices, cells: FixedCell[], value = ''): Choices {
  const { fixes: earlier = [], ...options } = choices.options;
  const fixes = earlier.filter((fix) => !cells.some((cell) => isSameCell(fix, cell)));
  if (value.trim()) fixes.push(...cells.map(({ row, csvColumn }) => ({ row, csvColumn, value })));
  return { ...choices, options: fixes.length > 0 ? { ...options, fixes } : options };
}

/** What the server finds wrong with the fixes, asked whenever the typing pauses. */
export function useFixFaults(choices: Choices | undefined, report: Validation | undefined): FixFault[] {
  const [faults, setFaults] = useState<FixFault[]>([]);
  const spec = choices?.options.fixes && specOf(withDateOrders(choices, report));
  useEffect(() => {
    if (!spec) return setFaults([]);
    let wanted = true;
    const ask = async (): Promise<void> => {
      // Should this fail, the next check still finds them.
      const { items } = await post<{ items: FixFault[] }>('fixes/review', spec).catch(() => ({ items: [] }));
      if (wanted) setFaults(items);
    };
    const timer = setTimeout(ask, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(spec)]);
  return faults;
}

/** A typed date is read in the order that the rest of its column shows. */
function withDateOrders(choices: Choices, report: Validation | undefined): Choices {
  const shown = Object.entries(report?.reading?.dateOrders ?? {});
  const mappings = choices.mappings.map((mapping) => ({
    ...mapping,
    dateOrder: mapping.dateOrder ?? shown.find(([column]) => isOfColumn(mapping, column))?.[1],
  }));
  return { ...choices, mappings };
}
