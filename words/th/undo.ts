import type { undo as english } from '../en/undo.js';

export const undo: typeof english = {};
