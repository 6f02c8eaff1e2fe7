import { actOnJob } from '../../api/routes/job-actions.js';
import type { Routes } from '../../api/routes/routes.js';
import { described } from '../../api/routes/routes.js';
import { idParams, jobSchema } from '../../api/schemas.js';
import { askToCatchUp, awaitCatchUp, stopWaiting } from './operations.js';
import { catchUpRequest, caughtUpSchema } from './schemas.js';

/** Below the patience of any proxy. */
const ANSWER_WITHIN_MS = 15_000;

const waitingRoutes: Routes = async (app, { services }) => {
  const { db } = services;
  app.post(
    '/catch-up',
    described('catchUp', 'Let the waiting rows go in whose keys now find a friend', {
      description: "It takes the account's turn. After 15 seconds it answers 202 and goes on.",
      body: catchUpRequest.nullish(),
      response: { 200: caughtUpSchema, 202: caughtUpSchema },
    }),
    async ({ accountId, body, by }, reply) => {
      const run = await askToCatchUp(services, accountId, { friend: body?.friend, by });
      const caughtUp = await awaitCatchUp(db, run, ANSWER_WITHIN_MS);
      return reply.code(caughtUp.finished ? 200 : 202).send(caughtUp);
    },
  );

  app.post(
    '/jobs/:id/stop-waiting',
    described('stopWaiting', "Drop the job's rows that still wait for their friend", {
      params: idParams,
      response: { 200: jobSchema },
    }),
    (request) => actOnJob(services, request, (job) => stopWaiting(db, job)),
  );
};

export const routes = [waitingRoutes];
