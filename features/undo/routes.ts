import { z } from 'zod';
import { actOnJob } from '../../api/routes/job-actions.js';
import type { Routes } from '../../api/routes/routes.js';
import { described } from '../../api/routes/routes.js';
import { idParams, jobSchema } from '../../api/schemas.js';
import { jobOptionsSchema } from '../../vocabulary/spec.js';
import { startUndo } from './operations/undo.js';

const undoRoute: Routes = async (app, { services }) => {
  app.post(
    '/jobs/:id/undo',
    described('undoJob', 'Put back what the job changed, keeping later edits', {
      params: idParams,
      body: jobOptionsSchema
        .pick({ language: true })
        .extend({ force: z.boolean().optional() })
        .strict()
        .nullish(),
      response: { 202: jobSchema },
    }),
    async (request, reply) => {
      const asked = { force: false, ...request.body, requestedBy: request.by };
      return reply
        .code(202)
        .send(await actOnJob(services, request, (job) => startUndo(services, job, asked)));
    },
  );
};

export const routes = [undoRoute];
