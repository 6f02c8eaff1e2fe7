import { Fault } from '../../vocabulary/faults.js';
import type { Cell } from '../table.js';

const INVALID = new Fault(
  'invalid_boolean',
  'is neither yes nor no. Write yes/no, y/n, true/false, 1/0 or ใช่/ไม่ใช่.',
);

const WORDS = new Map([
  ...['true', 'yes', 'y', '1', 'ใช่'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', '0', 'ไม่ใช่'].map((word) => [word, false] as const),
]);

export function readBoolean(cell: Cell): boolean | Fault {
  return WORDS.get(String(cell).toLowerCase()) ?? INVALID;
}
