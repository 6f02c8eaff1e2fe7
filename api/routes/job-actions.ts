import { z } from 'zod';
import type { Job } from '../../db/cms/jobs.js';
import { CONTROLS, controlJob } from '../../operations/control.js';
import { jobDetails } from '../../operations/details.js';
import { changeDraft, discardDraft } from '../../operations/drafts.js';
import { requireJob } from '../../operations/jobs.js';
import { withinTime } from '../../operations/queued.js';
import { startDryRun, startImport } from '../../operations/start.js';
import type { Services } from '../../runtime/services.js';
import { jobOptionsSchema } from '../../vocabulary/spec.js';
import type { JobDetails } from '../../vocabulary/views.js';
import { idParams, jobSchema, spec } from '../schemas.js';
import { described, type Routes } from './routes.js';

// Strict, because a misspelt option or a `dryRun` that is ignored would write what nobody meant.
const options = jobOptionsSchema.strict();

/** Answers with the job as it then stands. */
export async function actOnJob(
  services: Services,
  { accountId, params }: { accountId: number; params: { id: number } },
  action: (job: Job) => Promise<void>,
): Promise<JobDetails> {
  const found = await requireJob(services.db, params.id, accountId);
  await withinTime(services.client, () => action(found));
  return jobDetails(services, found.id, accountId);
}

export const jobActionRoutes: Routes = async (app, { services }) => {
  const common = { params: idParams, response: { 202: jobSchema } };
  const act = actOnJob.bind(null, services);

  app.post(
    '/jobs/:id/spec',
    described('replaceSpec', "Replace a draft's keys, mappings and options", {
      description: 'A draft is a pending job that was made from an upload. It must then be checked again.',
      params: idParams,
      body: spec,
      response: { 200: jobSchema },
    }),
    (request) => act(request, (job) => changeDraft(services, job, request.body)),
  );

  app.post(
    '/jobs/:id/discard',
    described('discardJob', 'Cancel a draft, and take it off the list of jobs', {
      params: idParams,
      response: { 200: jobSchema },
    }),
    (request) => act(request, (job) => discardDraft(services, job)),
  );

  app.post(
    '/jobs/:id/dry-run',
    described('checkJob', 'Check the whole file, and change no friend', {
      ...common,
      description: 'Options given here lie over those that the job was made with, until the next dry run.',
      body: options.nullish(),
    }),
    async (request, reply) => {
      const asked = { options: request.body ?? {}, requestedBy: request.by };
      return reply.code(202).send(await act(request, (job) => startDryRun(services, job, asked)));
    },
  );

  app.post(
    '/jobs/:id/start',
    described('startJob', 'Run the job, once, exactly as it was checked. A held job is released', {
      ...common,
      description: 'Of the options, only `language` may differ from those of a dry run.',
      body: options
        .extend({
          check: z.int().positive().optional().describe("A check's id. By default the last one"),
          fresh: z.boolean().optional().describe('Refuse `check` if the friends may have changed since'),
          force: z.boolean().optional().describe('Release a held job although a later file has gone in'),
        })
        .nullish(),
    }),
    async (request, reply) => {
      const { check, fresh, force, ...given } = request.body ?? {};
      const asked = { check, fresh, force, options: given, requestedBy: request.by };
      return reply.code(202).send(await act(request, (job) => startImport(services, job, asked)));
    },
  );

  for (const control of CONTROLS) {
    app.post(
      `/jobs/:id/${control}`,
      described(`${control}Job`, `Ask what the job is doing to ${control}`, common),
      async (request, reply) =>
        reply.code(202).send(await act(request, (job) => controlJob(services, job, control))),
    );
  }
};
