import type { mappings as english } from '../en/mappings.js';

export const mappings: typeof english = {};
