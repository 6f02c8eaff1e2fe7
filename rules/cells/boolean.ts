import { Fault } from '../../vocabulary/faults.js';
import { withoutLookalikes } from '../text.js';
import type { PlainCell } from './cell.js';

const INVALID = new Fault('invalid_boolean');

const WORDS = new Map([
  ...['true', 't', 'yes', 'y', 'on', '1', 'ใช่', 'จริง', 'ยินยอม', 'はい', '是'].map(
    (word) => [word, true] as const,
  ),
  ...['false', 'f', 'no', 'n', 'off', '0', 'ไม่ใช่', 'เท็จ', 'ไม่ยินยอม', 'いいえ', '否'].map(
    (word) => [word, false] as const,
  ),
]);

export function readBoolean(cell: PlainCell): boolean | Fault {
  return WORDS.get(withoutLookalikes(String(cell)).toLowerCase()) ?? INVALID;
}
