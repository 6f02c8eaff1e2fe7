// Zod's schemas say what the server accepts. A few things must be put otherwise for a generated client to be right.

type Schema = { type?: string | string[]; anyOf?: Schema[] };

interface Operation {
  requestBody?: { required?: boolean; content: Record<string, { schema: Schema }> };
  responses: object;
}

export interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, object> };
}

const ID = /^id$|Id$|^next$/;

export function forGenerators(document: Document): Document {
  for (const operation of Object.values(document.paths).flatMap((path) => Object.values(path))) {
    markOptionalBody(operation);
    operation.responses = asAnswer(operation.responses);
  }
  // Each name comes as an input and as an output, and few are used as both.
  const { components, ...rest } = document;
  const used = new Set(namesIn(rest));
  for (const name of used) for (const inner of namesIn(components.schemas[name])) used.add(inner);
  const schemas = Object.entries(components.schemas)
    .filter(([name]) => used.has(name))
    .map(([name, schema]) => [name, name.endsWith('Input') ? schema : asAnswer(schema)]);
  return { ...document, components: { ...components, schemas: Object.fromEntries(schemas) } };
}

/** Fastify gives a missing body as null, so a schema that takes null is that of an optional body. */
function markOptionalBody({ requestBody }: Operation): void {
  const json = requestBody?.content['application/json'];
  const [body, orNull] = json?.schema.anyOf ?? [];
  if (!requestBody || !json || !body || orNull?.type !== 'null') return;
  json.schema = body;
  requestBody.required = false;
}

function asAnswer(part: object): object {
  return JSON.parse(JSON.stringify(part), (key, value) => {
    // A later release may add members, and a client must not refuse them.
    if (key === 'additionalProperties' && value === false) return undefined;
    // An id goes back into an address, which takes an integer.
    if (ID.test(key) && value?.type) return { ...value, type: asInteger(value.type) };
    if (value?.anyOf?.length !== 1) return value;
    const { anyOf, ...own } = value;
    return { ...anyOf[0], ...own };
  });
}

function asInteger(type: string | string[]): unknown {
  if (Array.isArray(type)) return type.map(asInteger);
  return type === 'number' ? 'integer' : type;
}

function namesIn(part: object = {}): string[] {
  return JSON.stringify(part).match(/(?<="#\/components\/schemas\/)\w+/g) ?? [];
}
