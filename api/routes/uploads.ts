import type { IncomingMessage } from 'node:http';
import { unescape as decodePercents } from 'node:querystring';
import { Readable } from 'node:stream';
import type { SwaggerTransform } from '@fastify/swagger';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { requireSavedImport } from '../../features/saved-imports/operations/save.js';
import { sendBytes } from '../../features/saved-imports/operations/send.js';
import { jobDetails } from '../../operations/details.js';
import { requireAccount } from '../../operations/jobs.js';
import { cleanFileName, storeUpload } from '../../operations/uploads.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { jobSchema } from '../../vocabulary/views.js';
import { nameParams, problems, upload } from '../schemas.js';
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
  function whileInHand<T>(storing: Promise<T>): Promise<T> {
    inHand.add(storing);
    return storing.finally(() => inHand.delete(storing));
  }

  function bodyOf(raw: IncomingMessage): AsyncGenerator<Buffer> {
    if (Number(raw.headers['content-length']) > maxUploadBytes) throw new WrongCall('upload_too_large');
    if (/^multipart\//i.test(raw.headers['content-type'] ?? ''))
      throw new WrongCall('unsupported_media_type.form');
    return limited(raw, maxUploadBytes);
  }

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
      const bytes = bodyOf(raw);
      const account = await requireAccount(services.db, accountId);
      const body = Readable.from(bytes, { objectMode: false });
      const storing = storeUpload(services, account, fileNameOf(headers['file-name']), body);
      return reply.code(201).send(await whileInHand(storing));
    },
  );

  app.post(
    '/saved-imports/:name/files',
    {
      schema: {
        summary: 'Store a file, check it, then import it unless a guard holds it',
        description: 'A call that is sent again gives the same job, with 200.',
        params: nameParams,
        headers: headers.extend({
          'idempotency-key': z
            .string()
            .max(255)
            .optional()
            .describe('With the same bytes, marks a call as a repeat for good'),
        }),
        response: { 200: jobSchema, 202: jobSchema, ...problems },
      },
      config: { swaggerTransform: withRawBody },
    },
    async ({ accountId, by, params, headers, raw }, reply) => {
      const file = {
        body: bodyOf(raw),
        fileName: fileNameOf(headers['file-name']),
        key: headers['idempotency-key'],
      };
      const saved = await requireSavedImport(services.db, accountId, params.name);
      const { jobId, created } = await whileInHand(sendBytes(services, saved, file, { by }));
      return reply.code(created ? 202 : 200).send(await jobDetails(services, jobId, accountId));
    },
  );
};

/** Node reads a header as Latin-1, and curl sends a name as it was typed. */
function fileNameOf(header = ''): string {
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
