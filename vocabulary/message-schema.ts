// Apart from faults.ts, which the page bundles: Zod's probe for eval would break the page's security policy.
import { z } from 'zod';
import type { Message } from '../words/index.js';

/** A sentence as data. The API adds `text`, in the request's language. */
export const messageSchema = z.object({
  code: z.string(),
  params: z.looseObject({}).optional(),
  text: z.string().optional(),
}) as unknown as z.ZodType<Message & { text?: string }, Message>;
