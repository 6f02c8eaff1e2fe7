import { Readable } from 'node:stream';
import { requireAccount } from '../../operations/jobs.js';
import { storeUpload } from '../../operations/uploads.js';
import { fileHeaders, fileNameOf, takeRawBodies, withRawBody } from '../raw-body.js';
import { upload } from '../schemas.js';
import { described, type Routes } from './routes.js';

export const uploadRoutes: Routes = async (app, { services, maxUploadBytes }) => {
  const { bodyOf, whileInHand } = takeRawBodies(app, maxUploadBytes);
  app.post(
    '/uploads',
    {
      ...described('uploadFile', 'Store a CSV or XLSX file of up to 2 GiB, which may be in a zip or gzip', {
        headers: fileHeaders,
        response: { 201: upload },
      }),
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
};
