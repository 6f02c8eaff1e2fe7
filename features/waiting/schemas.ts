import { z } from 'zod';
import { givenFriendId } from '../../vocabulary/friend-id.js';

export const CAUGHT_UP = 'import_mapping.caught_up';

const waitView = z.object({
  until: z.date().nullable().describe('Null once no row waits any more'),
  skipped: z.number().describe('Rows whose friend came, but that could not go in'),
});

export const waitShape = { wait: waitView.nullable().describe('Null unless some of its rows have waited') };

export const catchUpRequest = z.strictObject({
  friend: givenFriendId
    .optional()
    .describe('The line_user id of someone who has just registered. Without it, all friends'),
});

export const caughtUpSchema = z.object({
  finished: z.boolean().describe("False while it waits for the account's turn, or is at work"),
  updated: z.number().describe('The rows that have gone in'),
});

export type WaitView = z.infer<typeof waitView>;
export type CaughtUp = z.infer<typeof caughtUpSchema>;

declare module '../../vocabulary/views.js' {
  interface JobAdditions {
    wait: WaitView | null;
  }
}
