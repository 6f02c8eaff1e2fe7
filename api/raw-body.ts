// For routes whose body is a file.
import type { IncomingMessage } from 'node:http';
import { unescape as decodePercents } from 'node:querystring';
import type { SwaggerTransform } from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { cleanFileName } from '../operations/uploads.js';
import { WrongCall } from '../vocabulary/faults.js';

export const fileHeaders = z.looseObject({
  // In a header, since proxies log addresses.
  'file-name': z.string().max(3000).optional().describe('UTF-8, percent-encoded'),
});

interface RawBodies {
  bodyOf(raw: IncomingMessage): AsyncGenerator<Buffer>;
  /** An upload that a shutdown cuts off still needs Postgres and the storage to clear up after itself. */
  whileInHand<T>(storing: Promise<T>): Promise<T>;
}

/** Stops `app` from parsing bodies. */
export function takeRawBodies(app: FastifyInstance, maxBytes: number): RawBodies {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  // The rest of a refused body is not worth reading.
  app.addHook('onError', async (_, reply) => {
    if (reply.request.accountId) reply.header('connection', 'close');
  });
  const inHand = new Set<Promise<unknown>>();
  app.addHook('onClose', () => Promise.allSettled(inHand));
  return {
    bodyOf(raw) {
      if (Number(raw.headers['content-length']) > maxBytes) throw new WrongCall('upload_too_large');
      if (/^multipart\//i.test(raw.headers['content-type'] ?? ''))
        throw new WrongCall('unsupported_media_type.form');
      return limited(raw, maxBytes);
    },
    whileInHand(storing) {
      inHand.add(storing);
      return storing.finally(() => inHand.delete(storing));
    },
  };
}

/** Tells OpenAPI that the body is a file. A Zod schema cannot say that, as the body is never parsed. */
export const withRawBody: SwaggerTransform = (route) => {
  const { schema, url } = jsonSchemaTransform(route);
  const body = { type: 'string', format: 'binary' };
  return { url, schema: { ...schema, consumes: ['application/octet-stream'], body } };
};

/** Node reads a header as Latin-1, and curl sends a name as it was typed. */
export function fileNameOf(header = ''): string {
  const name = decodePercents(Buffer.from(header, 'latin1').toString()).split(/[/\\]/).at(-1) ?? '';
  return cleanFileName(name);
}

/** Leaves the request open when it fails, so that the answer can still be sent. */
async function* limited(request: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const bytes of request.iterator({ destroyOnReturn: false })) {
      size += bytes.length;
      if (size > maxBytes) break;
      yield bytes;
    }
  } catch {
    throw new WrongCall('upload_incomplete');
  }
  if (size > maxBytes) throw new WrongCall('upload_too_large');
}
