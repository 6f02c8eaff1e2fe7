import { z } from 'zod';
import { fetchPage } from '../../api/paging.js';
import { addStatuses } from '../../api/problems.js';
import { fileHeaders, fileNameOf, takeRawBodies, withRawBody } from '../../api/raw-body.js';
import type { Routes } from '../../api/routes/routes.js';
import { described } from '../../api/routes/routes.js';
import { jobSchema, nameParams, pageOf, pageQuery, storableText } from '../../api/schemas.js';
import { jobDetails } from '../../operations/details.js';
import { requireJob } from '../../operations/jobs.js';
import { requireUpload } from '../../operations/uploads.js';
import { LANGUAGES } from '../../words/index.js';
import { listFiles } from './db/files.js';
import { endWatch, listSavedImports, type SavedImport, setGuardsOff } from './db/saved-imports.js';
import { removeOwnValues } from './operations/own-values.js';
import { removeSavedImport, requireSavedImport, saveImport } from './operations/save.js';
import { sendBytes, sendUpload } from './operations/send.js';
import { viewSavedFile, viewSavedImport } from './operations/views.js';
import { startWatching } from './operations/watch.js';
import { guardSchema, type SavedImportView, savedFileSchema, savedImportSchema } from './schemas.js';

type Named = { accountId: number; params: { name: string } };

addStatuses({ saved_import_not_found: 404 });

const savedImportRoutes: Routes = async (app, { services }) => {
  const { db } = services;
  const find = ({ accountId, params }: Named): Promise<SavedImport> =>
    requireSavedImport(db, accountId, params.name);
  const view = async (request: Named): Promise<SavedImportView> =>
    viewSavedImport(services, await find(request));
  const one = { params: nameParams, response: { 200: savedImportSchema } };

  app.post(
    '/saved-imports',
    described('saveImport', "Keep a finished job's keys, mappings and options under a name", {
      description: 'A name that is taken gets the new ones, with 200, and keeps its files and its watch.',
      body: z.strictObject({
        name: storableText,
        jobId: z.int().positive(),
        without: z.array(guardSchema).max(100).optional().describe('Guards to turn off'),
      }),
      response: { 200: savedImportSchema, 201: savedImportSchema },
    }),
    async ({ accountId, by, body: { jobId, ...given } }, reply) => {
      const { saved, replaced } = await saveImport(services, await requireJob(db, jobId, accountId), {
        ...given,
        by,
      });
      return reply.code(replaced ? 200 : 201).send(await viewSavedImport(services, saved));
    },
  );

  app.get(
    '/saved-imports',
    described('listSavedImports', "The account's saved imports, by name", {
      response: { 200: z.object({ items: z.array(savedImportSchema) }) },
    }),
    async ({ accountId }) => {
      const all = await listSavedImports(db, accountId);
      return { items: await Promise.all(all.map((saved) => viewSavedImport(services, saved))) };
    },
  );

  app.get('/saved-imports/:name', described('getSavedImport', 'A saved import', one), view);

  app.get(
    '/saved-imports/:name/files',
    described('listSavedFiles', "A saved import's files with their figures, newest first", {
      params: nameParams,
      querystring: pageQuery,
      response: { 200: pageOf(savedFileSchema) },
    }),
    async (request) => {
      const { id } = await find(request);
      return fetchPage(
        request.query,
        (range) => listFiles(db, id, range),
        (file) => viewSavedFile(db, file),
      );
    },
  );

  app.post(
    '/saved-imports/:name/jobs',
    described('sendUpload', 'Check an upload, then import it unless a guard holds it', {
      description: 'The same upload again gives the same job, with 200.',
      params: nameParams,
      body: z.strictObject({ uploadId: z.guid(), language: z.enum(LANGUAGES).optional() }),
      response: { 200: jobSchema, 202: jobSchema },
    }),
    async (request, reply) => {
      const { accountId, by, body } = request;
      const [saved, upload] = [await find(request), await requireUpload(db, accountId, body.uploadId)];
      const { jobId, created } = await sendUpload(services, saved, upload, { by, language: body.language });
      return reply.code(created ? 202 : 200).send(await jobDetails(services, jobId, accountId));
    },
  );

  app.post(
    '/saved-imports/:name/watch',
    described('watchFolder', 'Take each file that comes into its folder from now on', one),
    async (request) => {
      await startWatching(services, await find(request), request.by);
      return view(request);
    },
  );

  app.post(
    '/saved-imports/:name/unwatch',
    described('unwatchFolder', 'Stop watching its folder', one),
    async (request) => {
      await endWatch(db, (await find(request)).id);
      return view(request);
    },
  );

  app.post(
    '/saved-imports/:name/guards',
    described(
      'setGuards',
      'Say which guards are off, for the files that are yet to be judged. Nothing else changes',
      {
        ...one,
        body: z.strictObject({ without: z.array(guardSchema).max(100) }),
      },
    ),
    async (request) => {
      await setGuardsOff(db, (await find(request)).id, request.body.without);
      return view(request);
    },
  );

  app.post(
    '/saved-imports/:name/remove-own-values',
    described('removeOwnValues', 'Take its `ownValues` out of its mappings', one),
    async (request) => {
      await removeOwnValues(services, await find(request));
      return view(request);
    },
  );

  app.post(
    '/saved-imports/:name/remove',
    described('removeSavedImport', 'Remove a saved import. Its jobs and the files in its folder stay', one),
    async (request) => {
      const saved = await find(request);
      const last = await viewSavedImport(services, saved);
      await removeSavedImport(services, saved);
      return last;
    },
  );
};

const fileRoute: Routes = async (app, { services, maxUploadBytes }) => {
  const { bodyOf, whileInHand } = takeRawBodies(app, maxUploadBytes);
  app.post(
    '/saved-imports/:name/files',
    {
      ...described('sendFile', 'Store a file, check it, then import it unless a guard holds it', {
        description: 'A call that is sent again gives the same job, with 200.',
        params: nameParams,
        headers: fileHeaders.extend({
          'idempotency-key': z
            .string()
            .max(255)
            .optional()
            .describe('With the same bytes, marks a call as a repeat for good'),
        }),
        response: { 200: jobSchema, 202: jobSchema },
      }),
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

export const routes = [savedImportRoutes, fileRoute];
