import { z } from 'zod';
import { actOnJob } from '../../api/routes/job-actions.js';
import type { Routes } from '../../api/routes/routes.js';
import { described } from '../../api/routes/routes.js';
import { idParams, jobSchema, pageLimit } from '../../api/schemas.js';
import { friendNames } from '../../db/cms/friend-names.js';
import { latestRun } from '../../db/runs/runs.js';
import { requireJob } from '../../operations/jobs.js';
import { jobOptionsSchema } from '../../vocabulary/spec.js';
import { keptValues } from './db/kept-values.js';
import { startUndo } from './operations/undo.js';
import { keptFriends } from './schemas.js';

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

  app.get(
    '/jobs/:id/kept',
    described('listKeptValues', "The friends whose values the job's undo kept, as they had changed since", {
      params: idParams,
      querystring: z.object({
        limit: pageLimit.default(20),
        after: z.coerce.number().int().min(0).default(0).describe("The previous page's `next`"),
      }),
      response: { 200: keptFriends },
    }),
    async ({ accountId, params, query: { limit, after } }) => {
      const { db } = services;
      const { id } = await requireJob(db, params.id, accountId);
      const undo = await latestRun(db, { kind: 'undo', id });
      const kept = undo ? await keptValues(db, undo, { after, limit: limit + 1 }) : [];
      const nameOf = await friendNames(
        db,
        accountId,
        kept.map(({ friend }) => friend),
      );
      const items = kept.slice(0, limit).map((own) => ({ ...own, name: nameOf(own.friend) }));
      return { items, next: kept.length > limit ? after + limit : null };
    },
  );
};

export const routes = [undoRoute];
