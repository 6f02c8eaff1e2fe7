import { Fault } from '../../vocabulary/faults.js';
import type { Cell } from '../table.js';

const INVALID = new Fault('invalid_email', 'is not an email address. Write one, like name@example.com.');

// Accepts what x+@x+\.x+ does. Stopping at the domain's first inner dot leaves nothing to backtrack over.
const EMAIL = /^[^\s@<>,;:]+@[^\s@<>,;:][^\s@<>,;:.]*\.[^\s@<>,;:]+$/;

export function readEmail(cell: Cell): string | Fault {
  return typeof cell === 'string' && EMAIL.test(cell) ? cell : INVALID;
}
