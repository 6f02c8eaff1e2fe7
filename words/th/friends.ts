import type { friends as english } from '../en/friends.js';

export const friends: typeof english = {};
