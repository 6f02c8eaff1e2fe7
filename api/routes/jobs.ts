import { z } from 'zod';
import { listJobs } from '../../db/cms/jobs.js';
import { createJob } from '../../operations/create.js';
import { jobDetails, jobSummary } from '../../operations/details.js';
import { fetchPage } from '../paging.js';
import { idParams, jobSchema, jobSummarySchema, pageOf, searchQuery, spec } from '../schemas.js';
import { described, type Routes } from './routes.js';

export const jobRoutes: Routes = async (app, { services }) => {
  app.post(
    '/jobs',
    described('createJob', 'Create a pending job', {
      description: 'The same upload and spec again give the same job, with 200, unless that has failed.',
      body: spec.safeExtend({ uploadId: z.guid() }),
      response: { 200: jobSchema, 201: jobSchema },
    }),
    async ({ accountId, body }, reply) => {
      const { id, created } = await createJob(services, accountId, body);
      return reply.code(created ? 201 : 200).send(await jobDetails(services, id, accountId));
    },
  );

  app.get(
    '/jobs',
    described('listJobs', "The account's jobs, newest first", {
      querystring: searchQuery,
      response: { 200: pageOf(jobSummarySchema) },
    }),
    ({ accountId, query }) =>
      fetchPage(
        query,
        (range) => listJobs(services.db, accountId, range),
        (row) => jobSummary(services, row),
      ),
  );

  app.get(
    '/jobs/:id',
    described('getJob', 'A job, with its live progress', { params: idParams, response: { 200: jobSchema } }),
    ({ accountId, params }) => jobDetails(services, params.id, accountId),
  );
};
