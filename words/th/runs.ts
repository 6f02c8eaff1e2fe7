import type { runs as english } from '../en/runs.js';

export const runs: typeof english = {};
