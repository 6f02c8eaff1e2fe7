import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import { allRejectedIds, type RejectedId, rejectedIds } from '../../db/cms/rejected-ids.js';
import { escapeFormula, NEEDS_QUOTES } from '../../files/error-log/formulas.js';
import { requireFriendImport } from '../../operations/jobs.js';
import * as schemas from '../schemas.js';
import type { Routes } from './routes.js';

const { csvFile, idParams, pageLimit, problems } = schemas;

const FOR_SPREADSHEETS = { quoted_match: NEEDS_QUOTES, record_delimiter: '\r\n' };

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
        response: { 200: schemas.rejectedIds, ...problems },
      },
    },
    async ({ accountId, params, query: { limit, after } }) => {
      const { id } = await requireFriendImport(db, params.id, accountId);
      const fetched = await rejectedIds(db, id, { limit: limit + 1, after });
      const items = fetched.slice(0, limit);
      return { items, next: fetched.length > limit ? (items.at(-1)?.id ?? null) : null };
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
      return reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', `attachment; filename="rejected_${id}.csv"`)
        .send(Readable.from(asCsv(allRejectedIds(db, id)), { objectMode: false }));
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
