import { z } from 'zod';
import { listJobs } from '../../db/cms/jobs.js';
import { createJob } from '../../operations/create.js';
import { jobDetails, jobSummary } from '../../operations/details.js';
import { changeDraft, discardDraft } from '../../operations/drafts.js';
import { requireJob } from '../../operations/jobs.js';
import { withinTime } from '../../operations/queued.js';
import { jobSchema, jobSummarySchema } from '../../vocabulary/views.js';
import { toPage } from '../paging.js';
import { idParams, pageOf, pageQuery, problems, spec } from '../schemas.js';
import type { Routes } from './routes.js';

export const jobRoutes: Routes = async (app, { services }) => {
  app.post(
    '/jobs',
    {
      schema: {
        summary: 'Create a pending job',
        description: 'The same upload and spec again give the same job, with 200, unless that has failed.',
        body: spec.safeExtend({ uploadId: z.guid() }),
        response: { 200: jobSchema, 201: jobSchema, ...problems },
      },
    },
    async ({ accountId, body }, reply) => {
      const { id, created } = await createJob(services, accountId, body);
      return reply.code(created ? 201 : 200).send(await jobDetails(services, id, accountId));
    },
  );

  app.get(
    '/jobs',
    {
      schema: {
        summary: "The account's jobs, newest first",
        querystring: pageQuery,
        response: { 200: pageOf(jobSummarySchema), ...problems },
      },
    },
    async ({ accountId, query: { limit, before } }) => {
      const jobs = await listJobs(services.db, accountId, { limit: limit + 1, before });
      return toPage(jobs, limit, (row) => jobSummary(services, row));
    },
  );

  app.get(
    '/jobs/:id',
    {
      schema: {
        summary: 'A job, with its live progress',
        params: idParams,
        response: { 200: jobSchema, ...problems },
      },
    },
    ({ accountId, params }) => jobDetails(services, params.id, accountId),
  );

  app.post(
    '/jobs/:id/spec',
    {
      schema: {
        summary: "Replace a draft's keys, mappings and options",
        description: 'A draft is a pending job that was made from an upload. It must then be checked again.',
        params: idParams,
        body: spec,
        response: { 200: jobSchema, ...problems },
      },
    },
    async ({ accountId, params, body }) => {
      const job = await requireJob(services.db, params.id, accountId);
      await withinTime(services.client, () => changeDraft(services, job, body));
      return jobDetails(services, job.id, accountId);
    },
  );

  app.post(
    '/jobs/:id/discard',
    {
      schema: {
        summary: 'Cancel a draft, and take it off the list of jobs',
        params: idParams,
        response: { 200: jobSchema, ...problems },
      },
    },
    async ({ accountId, params }) => {
      const job = await requireJob(services.db, params.id, accountId);
      await withinTime(services.client, () => discardDraft(services, job));
      return jobDetails(services, job.id, accountId);
    },
  );
};
