// A friend's id is text inside friendmap, as it may be too large for a number.
import { z } from 'zod';

export const friendIdText = z.string().regex(/^[1-9]\d{0,17}$/, 'id');

/** In a request. */
export const givenFriendId = z.union([friendIdText, z.int().positive().transform(String)]);

/** In a report: a number, if that keeps every digit. */
export function reportedFriendId(id: string): number | string {
  return Number.isSafeInteger(Number(id)) ? Number(id) : id;
}
