import type { rows as english } from '../en/rows.js';

export const rows: typeof english = { transition: ({ text }) => text };
