import type { calls as english } from '../en/calls.js';

export const calls: typeof english = {};
