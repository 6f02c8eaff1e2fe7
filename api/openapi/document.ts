import swagger, { type FastifyDynamicSwaggerOptions } from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { partsOf } from '../../runtime/features.js';
import { csvFile, idText } from '../schemas.js';
import type { Document } from './for-generators.js';
import { forGenerators } from './for-generators.js';
import { CORE_PARTS } from './parts.js';
import { describeWebhooks } from './webhooks.js';

/** Gives `app.swagger()`, which describes the routes that are added after this. */
export async function registerOpenApi(app: FastifyInstance, version: string): Promise<void> {
  const parts = [CORE_PARTS];
  for (const load of partsOf('openapi')) parts.push(await load());
  const { webhooks, ...ofWebhooks } = describeWebhooks(parts);
  for (const { schemas = {} } of [...parts, ofWebhooks]) {
    for (const [id, schema] of Object.entries(schemas)) annotate(schema, { id });
  }
  // An id is text only while it is in an address. A client has it as a number.
  annotate(idText, { type: 'integer', minimum: 1, pattern: undefined });
  annotate(csvFile.content['text/csv'].schema, { type: 'string' });

  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'friendmap', version },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } } },
      security: [{ token: [] }],
      webhooks,
    },
    transform: jsonSchemaTransform,
    transformObject: (input) => forGenerators(jsonSchemaTransformObject(input) as Document),
  } as FastifyDynamicSwaggerOptions);
}

/** In place: `.meta()` would make a copy, which no route uses. */
function annotate(schema: z.ZodType, facts: z.GlobalMeta): void {
  z.globalRegistry.add(schema, { ...schema.meta(), ...facts });
}
