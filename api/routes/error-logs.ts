import { z } from 'zod';
import { NotesFormat } from '../../files/error-log/notes.js';
import { writeLog } from '../../files/error-log/write.js';
import { requireJob } from '../../operations/jobs.js';
import type { ChosenLog } from '../../operations/skipped-rows.js';
import { openChosenLog } from '../../operations/skipped-rows.js';
import { REASONS } from '../../vocabulary/faults.js';
import { csvFile, idParams, LONGEST_CELL, pageLimit, skippedRows, wordedIn } from '../schemas.js';
import { sendCsv } from '../send-csv.js';
import type { Routes } from './routes.js';
import { described } from './routes.js';

const logQuery = z.object({
  run: z.enum(['import', 'dry-run']).optional().describe("By default a pending job's dry run"),
  noMatch: z.enum(['include', 'exclude']).default('include'),
  corrected: z
    .enum(['include', 'exclude'])
    .default('include')
    .describe('The rows that a later import has put right'),
  language: wordedIn,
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
  }): Promise<{ log: ChosenLog | undefined; fileName: string }> {
    const { accountId, params, query } = request;
    const job = await requireJob(services.db, params.id, accountId);
    const dryRun = query.run ? query.run === 'dry-run' : job.status === 'pending';
    const fileName = `${dryRun ? 'dry-run' : 'error'}_${job.id}.csv`;
    return { log: await openChosenLog(services, job, { ...query, dryRun }), fileName };
  }

  app.get(
    '/jobs/:id/errors',
    described('getErrorLog', 'The error log, as CSV', {
      params: idParams,
      querystring: logQuery,
      response: { 200: csvFile, 204: z.undefined().describe('No row was skipped') },
    }),
    async (request, reply) => {
      const { log, fileName } = await open(request);
      if (!log) return reply.code(204).send();
      if (!log.isEdited) return sendCsv(reply, fileName, log.bytes);
      const { language } = request.query;
      const csv = writeLog(await log.read(), language, { forPeople: language !== undefined });
      return sendCsv(
        reply,
        fileName,
        csv.once('close', () => log.bytes.destroy()),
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
      const { log } = await open(request);
      if (!log) return { header: [], items: [], next: null };
      return pageOfLog(log, request.query).finally(() => log.bytes.destroy());
    },
  );
};

/** Reads no further than the page's end. */
async function pageOfLog(
  log: ChosenLog,
  { limit, after }: z.infer<typeof pagedLogQuery>,
): Promise<z.infer<typeof skippedRows>> {
  const { header, batches } = await log.read();
  const format = new NotesFormat(header);
  const items: z.infer<typeof skippedRows>['items'] = [];
  for await (const rows of batches) {
    for (const { number, reason, message, notes, cells } of rows) {
      if (number <= after) continue;
      if (items.length === limit) return { header, items, next: items.at(-1)?.row ?? null };
      const shown = cells.map((cell) => cell.slice(0, LONGEST_CELL));
      items.push({ row: number, reason, message, cells: shown, faulty: format.read(notes).faulty });
    }
  }
  return { header, items, next: null };
}
