import { z } from 'zod';
import { withoutNoMatch } from '../../files/error-log/stored.js';
import { openErrorLog } from '../../operations/error-logs.js';
import { requireJob } from '../../operations/jobs.js';
import { idParams, problems } from '../schemas.js';
import type { Routes } from './routes.js';

export const errorLogRoutes: Routes = async (app, { services }) => {
  app.get(
    '/jobs/:id/errors',
    {
      schema: {
        summary: 'The error log, as CSV',
        params: idParams,
        querystring: z.object({
          run: z.enum(['import', 'dry-run']).optional().describe("By default a pending job's dry run"),
          noMatch: z.enum(['include', 'exclude']).default('include'),
        }),
        response: {
          200: { description: 'UTF-8 with a BOM', content: { 'text/csv': { schema: z.unknown() } } },
          204: z.undefined().describe('No row was skipped'),
          ...problems,
        },
      },
    },
    async ({ accountId, params, query }, reply) => {
      const job = await requireJob(services.db, params.id, accountId);
      const dryRun = query.run ? query.run === 'dry-run' : job.status === 'pending';
      const errorLog = await openErrorLog(services, job, { dryRun });
      if (!errorLog) return reply.code(204).send();
      return reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', `attachment; filename="${dryRun ? 'dry-run' : 'error'}_${job.id}.csv"`)
        .send(query.noMatch === 'exclude' ? withoutNoMatch(errorLog) : errorLog);
    },
  );
};
