import type { FastifyReply, FastifySchema } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import type { Services } from '../../runtime/services.js';
import type { PreviewCopies } from '../../storage/preview-copies.js';
import type { Language } from '../../words/index.js';
import type { PreviewTurns } from '../preview-turns.js';
import { problems } from '../schemas.js';
import type { Rights } from '../tokens.js';

declare module 'fastify' {
  interface FastifyRequest extends Rights {
    /** From the token. Set on every route that needs one. */
    accountId: number;
    /** The token's `sub`. */
    by: string | undefined;
    language: Language;
  }
}

export type Routes = FastifyPluginAsyncZod<{
  services: Services;
  copies: PreviewCopies;
  turns: PreviewTurns;
  maxUploadBytes: number;
}>;

/**
 * A route's options. Any route may answer with a problem, so that is added to its responses.
 * Generated clients name their functions by `operationId`, so it must never change.
 */
export function described<Schema extends FastifySchema & { response: object }>(
  operationId: string,
  summary: string,
  schema: Schema,
): { schema: Schema } {
  return { schema: { operationId, summary, ...schema, response: { ...schema.response, ...problems } } };
}

export function untilCallerLeaves({ raw }: FastifyReply): AbortSignal {
  const left = new AbortController();
  if (raw.destroyed) left.abort();
  raw.once('close', () => left.abort());
  return left.signal;
}
