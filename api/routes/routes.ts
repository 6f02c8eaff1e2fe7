import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import type { Services } from '../../runtime/services.js';
import type { PreviewCopies } from '../../storage/preview-copies.js';
import type { Language } from '../../words/index.js';

declare module 'fastify' {
  interface FastifyRequest {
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
  maxUploadBytes: number;
}>;
