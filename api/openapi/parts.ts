// What the core adds to the OpenAPI document besides its routes. A feature has the same in its `openapi.ts`.

import { z } from 'zod';
import { messageSchema } from '../../vocabulary/message-schema.js';
import { coreJobDetails, runFacts } from '../../vocabulary/views.js';
import {
  account,
  jobSchema,
  jobSummarySchema,
  PROBLEM_TYPE,
  problems,
  skippedRows,
  spec,
  targets,
  upload,
} from '../schemas.js';

export interface Webhook {
  summary: string;
  /** The event's `data`. */
  data: z.ZodType;
}

export interface OpenApiParts {
  /** Generated clients name their types so, and add `Input` for a request's. A name must never change. */
  schemas?: Record<string, z.ZodType>;
  /** By the event's `type`. */
  webhooks?: Record<string, Webhook>;
}

const job = coreJobDetails.shape;

/** What the end of any kind of run is told with. */
export function endOfRun(stats: z.ZodType = job.stats): z.ZodType {
  return z.object({ id: z.number(), lineOaId: z.number(), status: z.string(), stats });
}

export const CORE_PARTS: OpenApiParts = {
  schemas: {
    Account: account,
    Targets: targets,
    Upload: upload,
    Spec: spec,
    UniqueKey: spec.shape.uniqueKey,
    Mapping: spec.shape.mappings.element,
    JobOptions: spec.shape.options.unwrap(),
    StoredKey: job.uniqueKey,
    StoredMappings: job.mappings,
    StoredOptions: job.options,
    Job: jobSchema,
    JobSummary: jobSummarySchema,
    JobStats: job.stats,
    Validation: job.validation,
    Check: job.check.unwrap(),
    Progress: runFacts.progress.unwrap(),
    SkippedRows: skippedRows,
    Message: messageSchema,
    Problem: problems.default.content[PROBLEM_TYPE].schema,
  },
  webhooks: { 'import_mapping.finished': { summary: 'An import has ended', data: endOfRun() } },
};
