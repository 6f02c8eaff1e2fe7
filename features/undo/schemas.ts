import { z } from 'zod';
import { bySchema, faultSchema } from '../../vocabulary/views.js';

export const undoShape = {
  undo: z.object({
    state: z.enum(['none', 'partial', 'done']),
    until: z.date().nullable().describe('Null if there is nothing that could be undone now'),
    by: bySchema,
    fault: faultSchema,
  }),
  undoable: z.boolean(),
};

export type UndoView = z.infer<z.ZodObject<typeof undoShape>>;

declare module '../../vocabulary/views.js' {
  interface JobAdditions extends UndoView {}
}

export const keptFriends = z.object({
  items: z.array(
    z.object({
      friend: z.string().describe('The line_user id'),
      name: z.string().describe('With the display name that they have now, such as `#31 (Ann)`'),
      targets: z.array(z.string()),
    }),
  ),
  next: z.number().nullable(),
});
