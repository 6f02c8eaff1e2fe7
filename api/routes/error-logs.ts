import type { Readable } from 'node:stream';
import { z } from 'zod';
import { NotesFormat } from '../../files/error-log/notes.js';
import { editRows, readLog } from '../../files/error-log/stored.js';
import { writeLog } from '../../files/error-log/write.js';
import { openErrorLog } from '../../operations/error-logs.js';
import { requireJob } from '../../operations/jobs.js';
import { REASONS } from '../../vocabulary/faults.js';
import { csvFile, idParams, LONGEST_CELL, pageLimit, skippedRows } from '../schemas.js';
import { sendCsv } from '../send-csv.js';
import type { Routes } from './routes.js';
import { described } from './routes.js';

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
    described('getErrorLog', 'The error log, as CSV', {
      params: idParams,
      querystring: logQuery,
      response: { 200: csvFile, 204: z.undefined().describe('No row was skipped') },
    }),
    async (request, reply) => {
      const { errorLog, fileName } = await open(request);
      if (!errorLog) return reply.code(204).send();
      return sendCsv(
        reply,
        fileName,
        request.query.noMatch === 'exclude' ? await withoutNoMatch(errorLog) : errorLog,
      );
    },
  );

  app.get(
    '/jobs/:id/skipped',
    described('listSkippedRows', "A page of the error log's rows, each with its faulty cells", {
      params: idParams,
      querystring: pagedLogQuery,
      response: { 200: skippedRows },
    }),
    async (request) => {
      const { errorLog } = await open(request);
      if (!errorLog) return { header: [], items: [], next: null };
      return pageOfLog(errorLog, request.query).finally(() => errorLog.destroy());
    },
  );
};

/** The error log with only the rows that someone can correct. */
async function withoutNoMatch(errorLog: Readable): Promise<Readable> {
  const { header, batches } = await readLog(errorLog);
  const correctable = editRows(batches, (row) => (row.reason === 'no_match' ? undefined : row));
  return writeLog({ header, batches: correctable }).once('close', () => errorLog.destroy());
}

/** Reads no further than the page's end. */
async function pageOfLog(
  errorLog: Readable,
  { noMatch, reason: wanted, limit, after }: z.infer<typeof pagedLogQuery>,
): Promise<z.infer<typeof skippedRows>> {
  const { header, batches } = await readLog(errorLog);
  const format = new NotesFormat(header);
  const items: z.infer<typeof skippedRows>['items'] = [];
  for await (const rows of batches) {
    for (const { number, reason, message, notes, cells } of rows) {
      const isWanted = wanted ? reason === wanted : noMatch === 'include' || reason !== 'no_match';
      if (number <= after || !isWanted) continue;
      if (items.length === limit) return { header, items, next: items.at(-1)?.row ?? null };
      const shown = cells.map((cell) => cell.slice(0, LONGEST_CELL));
      items.push({ row: number, reason, message, cells: shown, faulty: format.read(notes).faulty });
    }
  }
  return { header, items, next: null };
}
