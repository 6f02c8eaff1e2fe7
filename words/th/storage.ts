import type { storage as english } from '../en/storage.js';

export const storage: typeof english = {};
