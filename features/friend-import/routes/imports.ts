import { z } from 'zod';
import { fetchPage } from '../../../api/paging.js';
import type { Routes } from '../../../api/routes/routes.js';
import { idParams, pageOf, pageQuery, problems, storableText } from '../../../api/schemas.js';
import { CONTROLS } from '../../../operations/control.js';
import { withinTime } from '../../../operations/queued.js';
import { fileOptionsSchema } from '../../../vocabulary/spec.js';
import { listFriendImports } from '../db/friend-imports.js';
import {
  controlFriendImport,
  createFriendImport,
  friendImportDetails,
  friendImportSummary,
  requireFriendImport,
} from '../operations.js';
import { friendImportSchema, friendImportSummarySchema } from '../schemas.js';

export const friendImportRoutes: Routes = async (app, { services }) => {
  const { db, client } = services;
  const details = async (id: number, accountId: number): ReturnType<typeof friendImportDetails> =>
    friendImportDetails(services, await requireFriendImport(db, id, accountId));

  app.post(
    '/friend-imports',
    {
      schema: {
        summary: 'Add friends from a file of LINE user ids',
        description: 'The same upload again gives the same import, unless that has failed.',
        body: z.strictObject({
          uploadId: z.guid(),
          title: storableText.optional(),
          options: fileOptionsSchema.strict().optional(),
        }),
        response: { 202: friendImportSchema, ...problems },
      },
    },
    async ({ accountId, body, by }, reply) => {
      const id = await createFriendImport(services, accountId, body);
      await client.start({ kind: 'friend_import', id }, { options: body.options, requestedBy: by });
      return reply.code(202).send(await details(id, accountId));
    },
  );

  app.get(
    '/friend-imports',
    {
      schema: {
        summary: "The account's friend imports, newest first",
        querystring: pageQuery,
        response: { 200: pageOf(friendImportSummarySchema), ...problems },
      },
    },
    ({ accountId, query }) =>
      fetchPage(
        query,
        (range) => listFriendImports(db, accountId, range),
        (row) => friendImportSummary(services, row),
      ),
  );

  app.get(
    '/friend-imports/:id',
    {
      schema: {
        summary: 'A friend import, with its live progress',
        params: idParams,
        response: { 200: friendImportSchema, ...problems },
      },
    },
    ({ accountId, params }) => details(params.id, accountId),
  );

  for (const control of CONTROLS) {
    app.post(
      `/friend-imports/:id/${control}`,
      {
        schema: {
          summary: `Ask the friend import to ${control}`,
          params: idParams,
          response: { 202: friendImportSchema, ...problems },
        },
      },
      async ({ accountId, params }, reply) => {
        const found = await requireFriendImport(db, params.id, accountId);
        await withinTime(client, () => controlFriendImport(services, found, control));
        return reply.code(202).send(await details(found.id, accountId));
      },
    );
  }
};
