import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import { fetchPage } from '../../api/paging.js';
import { described, type Routes } from '../../api/routes/routes.js';
import {
  csvFile,
  idParams,
  pageLimit,
  pageOf,
  searchQuery,
  storableText,
  wordedIn,
} from '../../api/schemas.js';
import { sendCsv } from '../../api/send-csv.js';
import { escapeFormula, FOR_SPREADSHEETS } from '../../files/error-log/formulas.js';
import { CONTROLS } from '../../operations/control.js';
import { withinTime } from '../../operations/queued.js';
import { fileOptionsSchema } from '../../vocabulary/spec.js';
import type { Language } from '../../words/index.js';
import { listFriendImports } from './db/friend-imports.js';
import { allRejectedIds, type RejectedId, rejectedIds } from './db/rejected-ids.js';
import {
  controlFriendImport,
  createFriendImport,
  friendImportDetails,
  friendImportSummary,
  requireFriendImport,
} from './operations.js';
import { rewordDetail } from './rules/reword.js';
import { friendImportSchema, friendImportSummarySchema, rejectedRows } from './schemas.js';
import { REJECTED_LABELS } from './words/labels.js';

const friendImportRoutes: Routes = async (app, { services }) => {
  const { db, client } = services;
  const details = async (id: number, accountId: number): ReturnType<typeof friendImportDetails> =>
    friendImportDetails(services, await requireFriendImport(db, id, accountId));

  app.post(
    '/friend-imports',
    described('createFriendImport', 'Add friends from a file of LINE user ids', {
      description: 'The same upload again gives the same import, unless that has failed.',
      body: z.strictObject({
        uploadId: z.guid(),
        title: storableText.optional(),
        options: fileOptionsSchema.strict().optional(),
      }),
      response: { 202: friendImportSchema },
    }),
    async ({ accountId, body, by }, reply) => {
      const id = await createFriendImport(services, accountId, body);
      await client.start({ kind: 'friend_import', id }, { options: body.options, requestedBy: by });
      return reply.code(202).send(await details(id, accountId));
    },
  );

  app.get(
    '/friend-imports',
    described('listFriendImports', "The account's friend imports, newest first", {
      querystring: searchQuery,
      response: { 200: pageOf(friendImportSummarySchema) },
    }),
    ({ accountId, query }) =>
      fetchPage(
        query,
        (range) => listFriendImports(db, accountId, range),
        (row) => friendImportSummary(services, row),
      ),
  );

  app.get(
    '/friend-imports/:id',
    described('getFriendImport', 'A friend import, with its live progress', {
      params: idParams,
      response: { 200: friendImportSchema },
    }),
    ({ accountId, params }) => details(params.id, accountId),
  );

  for (const control of CONTROLS) {
    app.post(
      `/friend-imports/:id/${control}`,
      described(`${control}FriendImport`, `Ask the friend import to ${control}`, {
        params: idParams,
        response: { 202: friendImportSchema },
      }),
      async ({ accountId, params }, reply) => {
        const found = await requireFriendImport(db, params.id, accountId);
        await withinTime(client, () => controlFriendImport(services, found, control));
        return reply.code(202).send(await details(found.id, accountId));
      },
    );
  }

  app.get(
    '/friend-imports/:id/rejected',
    described(
      'listRejectedRows',
      'The rows that are no id, that LINE does not know, that the CMS refused, or that were not reached',
      {
        params: idParams,
        querystring: z.object({
          language: wordedIn,
          limit: pageLimit.default(100),
          after: z.guid().optional().describe("The previous page's `next`"),
        }),
        response: { 200: rejectedRows },
      },
    ),
    async ({ accountId, params, query }) => {
      const { id } = await requireFriendImport(db, params.id, accountId);
      return fetchPage(
        query,
        (range) => rejectedIds(db, id, range),
        (row) => (query.language ? { ...row, message: rewordDetail(row, query.language) } : row),
      );
    },
  );

  app.get(
    '/friend-imports/:id/errors',
    described('getRejectedLog', 'All the rejected rows, as CSV', {
      params: idParams,
      querystring: z.object({ language: wordedIn }),
      response: { 200: csvFile },
    }),
    async ({ accountId, params, query }, reply) => {
      const { id } = await requireFriendImport(db, params.id, accountId);
      return sendCsv(reply, `rejected_${id}.csv`, asCsv(allRejectedIds(db, id), query.language));
    },
  );
};

export const routes = [friendImportRoutes];

async function* asCsv(pages: AsyncIterable<RejectedId[]>, language?: Language): AsyncGenerator<string> {
  const labels = language && REJECTED_LABELS[language];
  yield stringify([labels?.headings ?? ['line_user_id', 'row', 'status', 'message']], {
    ...FOR_SPREADSHEETS,
    bom: true,
  });
  for await (const page of pages) {
    const rows = page.map((id) => [
      escapeFormula(id.text),
      id.row,
      labels?.statuses[id.status] ?? id.status,
      escapeFormula(language ? rewordDetail(id, language) : (id.message ?? '')),
    ]);
    yield stringify(rows, FOR_SPREADSHEETS);
  }
}
