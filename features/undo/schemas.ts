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
