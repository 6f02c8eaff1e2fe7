import type { cells as english } from '../en/cells.js';

export const cells: typeof english = {};
