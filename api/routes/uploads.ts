import type { IncomingMessage } from 'node:http';
import { unescape as decodePercents } from 'node:querystring';
import { Readable } from 'node:stream';
import type { SwaggerTransform } from '@fastify/swagger';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { requireAccount } from '../../operations/jobs.js';
import { storeUpload } from '../../operations/uploads.js';
import { cleanText } from '../../rules/text.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { problems, upload } from '../schemas.js';
import type { Routes } from './routes.js';

const headers = z.looseObject({
  // In a header, since proxies log addresses.
  'file-name': z.string().max(3000).optional().describe('UTF-8, percent-encoded'),
});

/** Describes the body, which no schema may check. */
const withRawBody: SwaggerTransform = (route) => {
  const { schema, url } = jsonSchemaTransform(route);
  const body = { type: 'string', format: 'binary' };
  return { url, schema: { ...schema, consumes: ['application/octet-stream'], body } };
};

export const uploadRoutes: Routes<{ maxUploadBytes: number }> = async (app, { services, maxUploadBytes }) => {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  // The rest of a refused body is not worth reading.
  app.addHook('onError', async (_, reply) => {
    if (reply.request.accountId) reply.header('connection', 'close');
  });

  // An upload that a shutdown cuts off still needs Postgres and the storage to clear up after itself.
  const inHand = new Set<Promise<unknown>>();
  app.addHook('onClose', () => Promise.allSettled(inHand));

  app.post(
    '/uploads',
    {
      schema: {
        summary: 'Store a CSV or XLSX file of up to 2 GiB',
        headers,
        response: { 201: upload, ...problems },
      },
      config: { swaggerTransform: withRawBody },
    },
    async ({ accountId, headers, raw }, reply) => {
      if (Number(raw.headers['content-length']) > maxUploadBytes) throw new WrongCall('upload_too_large');
      if (/^multipart\//i.test(raw.headers['content-type'] ?? '')) {
        throw new WrongCall('unsupported_media_type.form');
      }
      const account = await requireAccount(services.db, accountId);
      const body = Readable.from(limited(raw, maxUploadBytes), { objectMode: false });
      const storing = storeUpload(services, account, fileNameOf(headers['file-name']), body);
      inHand.add(storing);
      return reply.code(201).send(await storing.finally(() => inHand.delete(storing)));
    },
  );
};

/** Node reads a header as Latin-1, and curl sends a name as it was typed. */
function fileNameOf(header = ''): string {
  const name = decodePercents(Buffer.from(header, 'latin1').toString()).split(/[/\\]/).at(-1) ?? '';
  return cleanText(name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '').slice(0, 255)) || 'upload.csv';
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
