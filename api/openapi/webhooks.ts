import { z } from 'zod';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { endOfRun, type OpenApiParts, type Webhook } from './parts.js';

/** Standard Webhooks' own. */
const HEADERS = {
  'webhook-id': 'The same each time that one event is sent',
  'webhook-timestamp': 'Of this attempt, in Unix seconds',
  'webhook-signature': 'Under WEBHOOK_SECRET, as Standard Webhooks says',
};

/** The document's `webhooks`, and the schemas that they refer to. A kind of run's event is there even without a row. */
export function describeWebhooks(parts: OpenApiParts[]): {
  webhooks: object;
  schemas: Record<string, z.ZodType>;
} {
  const rows: Record<string, Webhook> = {};
  for (const { event, title } of Object.values(RUN_KINDS)) {
    if (event) rows[event] = { summary: `${title}: it has ended`, data: endOfRun() };
  }
  Object.assign(rows, ...parts.map(({ webhooks }) => webhooks));

  const webhooks: Record<string, object> = {};
  const schemas: Record<string, z.ZodType> = {};
  for (const [type, { summary, data }] of Object.entries(rows)) {
    const name = type.replace(/(?:^|[._])(.)/g, (_, letter) => letter.toUpperCase());
    schemas[`${name}Event`] = z.object({ type: z.literal(type), timestamp: z.date(), data });
    webhooks[type] = { post: operation(`on${name}`, summary, `${name}Event`) };
  }
  return { webhooks, schemas };
}

function operation(operationId: string, summary: string, schemaName: string): object {
  const schema = { $ref: `#/components/schemas/${schemaName}` };
  return {
    operationId,
    summary,
    security: [],
    parameters: Object.entries(HEADERS).map(([name, description]) => ({
      name,
      description,
      in: 'header',
      required: true,
      schema: { type: 'string' },
    })),
    requestBody: { required: true, content: { 'application/json': { schema } } },
    responses: {
      '2XX': { description: 'The event is taken' },
      410: { description: 'The event is dropped' },
      default: { description: 'It is sent again, for up to a day' },
    },
  };
}
