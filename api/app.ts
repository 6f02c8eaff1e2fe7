import helmet from '@fastify/helmet';
import type { MetricMeter } from '@temporalio/common';
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { serializerCompiler } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import { MAX_FILE_BYTES } from '../files/limits.js';
import { newAttributesIn } from '../rules/plan/new-attributes.js';
import { partsOf } from '../runtime/features.js';
import { log } from '../runtime/log.js';
import type { Services } from '../runtime/services.js';
import { PreviewCopies } from '../storage/preview-copies.js';
import { parseInput } from '../vocabulary/input.js';
import { MOST_SPEC_BYTES } from '../vocabulary/spec-limit.js';
import type { Language } from '../words/index.js';
import { acceptedLanguage } from './language.js';
import { registerOpenApi } from './openapi/document.js';
import { PreviewTurns } from './preview-turns.js';
import { noSuchRoute, refuseConnection, sendProblem } from './problems.js';
import { accountRoutes } from './routes/account.js';
import { errorLogRoutes } from './routes/error-logs.js';
import { healthRoutes } from './routes/health.js';
import { jobActionRoutes } from './routes/job-actions.js';
import { jobRoutes } from './routes/jobs.js';
import { pageRoutes } from './routes/page.js';
import { uploadRoutes } from './routes/uploads.js';
import { callerOf, requireRight, signingKey } from './tokens.js';

const PREFIX = '/api/v1';
/** An upload may take as long as it likes, but not fall silent. */
const SILENCE_MS = 120_000;

const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'"],
  imgSrc: ["'self'"],
  connectSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
  requireTrustedTypesFor: ["'script'"],
};

export interface AppOptions {
  version: string;
  maxUploadBytes?: number;
  meter?: MetricMeter;
}

export async function createApp(
  services: Services,
  { version, maxUploadBytes = MAX_FILE_BYTES, meter }: AppOptions,
): Promise<FastifyInstance> {
  const key = signingKey(services.settings);
  const { MESSAGE_LANGUAGE } = services.settings;
  const languageFor = ({ headers }: FastifyRequest): Language =>
    acceptedLanguage(headers['accept-language'], MESSAGE_LANGUAGE);
  const refuse = (error: Error, request: FastifyRequest, reply: FastifyReply): void =>
    void sendProblem(error, reply, languageFor(request));
  const app = Fastify({
    connectionTimeout: SILENCE_MS,
    bodyLimit: MOST_SPEC_BYTES,
    return503OnClosing: false,
    frameworkErrors: refuse,
    clientErrorHandler: (error, socket) => refuseConnection(error, socket, MESSAGE_LANGUAGE),
  });
  // Fastify hands what a validator throws to the error handler.
  app.setValidatorCompiler<z.ZodType>(({ schema, httpPart = 'request' }) => (data) => ({
    value: parseInput(schema, data, httpPart),
  }));
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(refuse).setNotFoundHandler(noSuchRoute);
  app.decorateRequest('accountId', 0).decorateRequest('by').decorateRequest('language');
  app.addHook('onRequest', async (_, reply) => void reply.header('cache-control', 'no-store'));
  app.addHook('onResponse', logRequest);
  if (meter) app.addHook('onResponse', timeRequests(meter));

  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
    frameguard: { action: 'deny' },
    // That is for whoever ends TLS, and would bind the CMS's whole domain.
    strictTransportSecurity: false,
  });
  await registerOpenApi(app, version);

  const copies = new PreviewCopies(services.storage);
  app.addHook('onClose', async () => copies.close());
  const context = { services, copies, turns: new PreviewTurns(), maxUploadBytes };
  await app.register(pageRoutes);
  await app.register(healthRoutes, context);
  app.get(`${PREFIX}/openapi.json`, { schema: { hide: true } }, () => app.swagger());
  await app.register(
    async (api) => {
      api.addHook('onRequest', async (request) => {
        Object.assign(request, await callerOf(key, request.headers.authorization), {
          language: languageFor(request),
        });
      });
      // Whichever route takes a spec, its import would create them.
      api.addHook('preHandler', async (request) => {
        const { mappings } = (request.body ?? {}) as { mappings?: unknown };
        if (newAttributesIn(mappings).length > 0) requireRight(request, 'define');
      });
      api.setNotFoundHandler(noSuchRoute);
      const all = [accountRoutes, uploadRoutes, jobRoutes, jobActionRoutes, errorLogRoutes];
      for (const load of partsOf('routes')) all.push(...(await load()).routes);
      for (const routes of all) await api.register(routes, context);
    },
    { prefix: PREFIX },
  );
  return app;
}

/** The route's pattern, never the address as it was asked for. */
async function logRequest(request: FastifyRequest, reply: FastifyReply): Promise<void> {
  const { method, routeOptions, accountId } = request;
  const status = reply.statusCode;
  const level = method === 'GET' && status < 400 ? 'debug' : 'info';
  const ms = Math.round(reply.elapsedTime);
  log[level]({ method, route: routeOptions.url, status, account: accountId || undefined, ms }, 'Request');
}

function timeRequests(meter: MetricMeter): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  const name = 'friendmap_api_request_duration_seconds';
  const durations = meter.createHistogram(
    name,
    'float',
    undefined,
    'From the request to the end of its answer',
  );
  return async ({ method, routeOptions }, { elapsedTime, statusCode }) =>
    durations.record(elapsedTime / 1000, { method, route: routeOptions.url ?? 'none', status: statusCode });
}
