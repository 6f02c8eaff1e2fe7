import type { Readable } from 'node:stream';
import { z } from 'zod';
import { readSkippedRows, withoutNoMatch } from '../../files/error-log/stored.js';
import { openErrorLog } from '../../operations/error-logs.js';
import { requireJob } from '../../operations/jobs.js';
import { REASONS } from '../../vocabulary/faults.js';
import { csvFile, idParams, LONGEST_CELL, pageLimit, problems, skippedRows } from '../schemas.js';
import { sendCsv } from '../send-csv.js';
import type { Routes } from './routes.js';

const logQuery = z.object({
  run: z.enum(['import', 'dry-run']).optional().describe("By default a pending job's dry run"),
  noMatch: z.enum(['include', 'exclude']).default('include'),
});

const pagedLogQuery = logQuery.extend({
  reason: z.enum(REASONS).optional(),
  limit: pageLimit.default(20),
  after: z.coerce.number().int().min(0).default(0).describe("The previous page's `next`"),
});

export const errorLogRoutes: Routes = async (app, { services }) => {
  async function open(request: {
    accountId: number;
    params: { id: number };
    query: z.infer<typeof logQuery>;
  }): Promise<{ errorLog: Readable | undefined; fileName: string }> {
    const { accountId, params, query } = request;
    const job = await requireJob(services.db, params.id, accountId);
    const dryRun = query.run ? query.run === 'dry-run' : job.status === 'pending';
    const fileName = `${dryRun ? 'dry-run' : 'error'}_${job.id}.csv`;
    return { errorLog: await openErrorLog(services, job, dryRun), fileName };
  }

  app.get(
    '/jobs/:id/errors',
    {
      schema: {
        summary: 'The error log, as CSV',
        params: idParams,
        querystring: logQuery,
        response: { 200: csvFile, 204: z.undefined().describe('No row was skipped'), ...problems },
      },
    },
    async (request, reply) => {
      const { errorLog, fileName } = await open(request);
      if (!errorLog) return reply.code(204).send();
      return sendCsv(
        reply,
        fileName,
        request.query.noMatch === 'exclude' ? withoutNoMatch(errorLog) : errorLog,
      );
    },
  );

  app.get(
    '/jobs/:id/skipped',
    {
      schema: {
        summary: "A page of the error log's rows, each with its faulty cells",
        params: idParams,
        querystring: pagedLogQuery,
        response: { 200: skippedRows, ...problems },
      },
    },
    async (request) => {
      const { errorLog } = await open(request);
      if (!errorLog) return { header: [], items: [], next: null };
      return pageOfLog(errorLog, request.query).finally(() => errorLog.destroy());
    },
  );
};

/** Reads no further than the page's end. */
async function pageOfLog(
  errorLog: Readable,
  { noMatch, reason, limit, after }: z.infer<typeof pagedLogQuery>,
): Promise<z.infer<typeof skippedRows>> {
  const page: z.infer<typeof skippedRows> = { header: [], items: [], next: null };
  for await (const { header, cells, ...skipped } of readSkippedRows(errorLog)) {
    page.header = header;
    const isWanted = reason
      ? skipped.reason === reason
      : noMatch === 'include' || skipped.reason !== 'no_match';
    if (skipped.row <= after || !isWanted) continue;
    if (page.items.length === limit) return { ...page, next: page.items.at(-1)?.row ?? null };
    page.items.push({ ...skipped, cells: cells.map((cell) => cell.slice(0, LONGEST_CELL)) });
  }
  return page;
}
