import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import { fetchPage } from '../../../api/paging.js';
import type { Routes } from '../../../api/routes/routes.js';
import { csvFile, idParams, pageLimit, problems } from '../../../api/schemas.js';
import { sendCsv } from '../../../api/send-csv.js';
import { escapeFormula, FOR_SPREADSHEETS } from '../../../files/error-log/formulas.js';
import { allRejectedIds, type RejectedId, rejectedIds } from '../db/rejected-ids.js';
import { requireFriendImport } from '../operations.js';
import { rejectedRows } from '../schemas.js';

export const rejectedIdRoutes: Routes = async (app, { services: { db } }) => {
  app.get(
    '/friend-imports/:id/rejected',
    {
      schema: {
        summary: 'The rows that are no id, that LINE does not know, or that the CMS refused',
        params: idParams,
        querystring: z.object({
          limit: pageLimit.default(100),
          after: z.guid().optional().describe("The previous page's `next`"),
        }),
        response: { 200: rejectedRows, ...problems },
      },
    },
    async ({ accountId, params, query }) => {
      const { id } = await requireFriendImport(db, params.id, accountId);
      return fetchPage(
        query,
        (range) => rejectedIds(db, id, range),
        (row) => row,
      );
    },
  );

  app.get(
    '/friend-imports/:id/errors',
    {
      schema: {
        summary: 'All the rejected rows, as CSV',
        params: idParams,
        response: { 200: csvFile, ...problems },
      },
    },
    async ({ accountId, params }, reply) => {
      const { id } = await requireFriendImport(db, params.id, accountId);
      return sendCsv(reply, `rejected_${id}.csv`, asCsv(allRejectedIds(db, id)));
    },
  );
};

async function* asCsv(pages: AsyncIterable<RejectedId[]>): AsyncGenerator<string> {
  yield stringify([['line_user_id', 'row', 'status', 'message']], { ...FOR_SPREADSHEETS, bom: true });
  for await (const page of pages) {
    yield stringify(
      page.map(({ text, row, status, message }) => [
        escapeFormula(text),
        row,
        status,
        escapeFormula(message ?? ''),
      ]),
      FOR_SPREADSHEETS,
    );
  }
}
