// The OpenAPI document, used as an integrator would use it.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { createClient } from '@hey-api/openapi-ts';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { until } from '../../dev/site/processes.js';
import { apiSettings, caller } from '../support/api.js';
import { createAccount, friendsOf, tierFile, useSite } from '../support/cms.js';
import { projectFile, useFolder } from '../support/operator.js';
import { useReceiver, WEBHOOK_SECRET } from '../support/stand-ins.js';

const receiver = useReceiver();
const folder = useFolder('openapi');
const site = useSite(['worker', 'api'], async () =>
  apiSettings({ WEBHOOK_URL: await receiver.url, WEBHOOK_SECRET }),
);
const node = (...args) =>
  promisify(execFile)(process.execPath, args, { cwd: folder.path }).catch((error) => {
    throw new Error(error.stdout + error.stderr);
  });

let document: Record<string, object>;
beforeAll(async () => {
  document = await (await fetch(`http://127.0.0.1:${site.env.API_PORT}/api/v1/openapi.json`)).json();
});

const PROGRAM = `
import { setTimeout as sleep } from 'node:timers/promises';
import { client } from './client/client.gen.js';
import * as api from './client/index.js';

const [baseUrl, token, csv = ''] = process.argv.slice(2);
client.setConfig({ baseUrl, auth: token });
const throwOnError = true;

async function ended(id: number): Promise<api.Job> {
  for (; ; await sleep(250)) {
    const { data: job } = await api.getJob({ path: { id }, throwOnError });
    if (!job.progress && !job.queueUnknown && job.status !== 'processing') return job;
  }
}

const file = { body: new Blob([csv]), headers: { 'file-name': 'members.csv' } };
const { data: upload } = await api.uploadFile({ ...file, throwOnError });
const mappings: api.MappingInput[] = [{ csvColumn: 'Tier', target: 'custom.tier' }];
const body = { uploadId: upload.id, uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' }, mappings };
const path = { id: (await api.createJob({ body, throwOnError })).data.id };

await api.checkJob({ path, throwOnError });
const { validation, check } = await ended(path.id);
await api.startJob({ path, body: { check: check?.id }, throwOnError });
const { status, stats, fileName } = await ended(path.id);
const log: string | void = (await api.getErrorLog({ path, throwOnError })).data;
const { items } = (await api.listJobs({ query: { limit: 1, before: path.id + 1 }, throwOnError })).data;
const problem: api.Problem | undefined = (await api.getJob({ path: { id: 999 } })).error;
// @ts-expect-error A mapping needs a target.
const wrong: api.MappingInput = { csvColumn: 'Tier' };
const counts: (number | undefined)[] = [validation?.willUpdate, stats?.updated, items.length];
console.log(JSON.stringify({ id: path.id, status, fileName, counts, log, code: problem?.code }));`;

test('a generated client compiles strictly, and uploads, checks and imports; the webhooks are as described', async () => {
  const output = { path: join(folder.path, 'client'), module: { extension: '.js' } };
  await createClient({ input: structuredClone(document), output, logs: { level: 'silent', file: false } });
  await writeFile(join(folder.path, 'package.json'), '{"type": "module"}');
  await writeFile(join(folder.path, 'program.ts'), PROGRAM);
  const types = ['--skipLibCheck', '--types', 'node', '--typeRoots', resolve('node_modules/@types')];
  await node(
    resolve('node_modules/typescript/bin/tsc'),
    'program.ts',
    '--strict',
    '--module',
    'nodenext',
    ...types,
  );

  const account = await createAccount(site, { friends: 2 });
  const api = await caller(site.env, account);
  const token = api.authorization.replace('Bearer ', '');
  const { id, ...seen } = JSON.parse(
    (
      await node(
        'program.js',
        new URL(api.base).origin,
        token,
        tierFile(3, () => 'Gold'),
      )
    ).stdout,
  );
  expect(seen).toEqual({
    status: 'partial',
    fileName: 'members.csv',
    counts: [2, 2, 1],
    log: expect.stringContaining('no_match'),
    code: 'job_not_found',
  });
  expect(await friendsOf(site, account)).toMatchObject(Array(2).fill({ custom_attribute: { tier: 'Gold' } }));

  await api.post('/saved-imports', { name: 'nightly', jobId: id });
  await api.finish(id, 'undo');
  await api.post('/saved-imports/nightly/files', 'Other,Columns\n1,2\n');
  await api.post('/friend-imports', { uploadId: await api.upload('no id\n') });
  await until('four events', () => receiver.posts.length >= 4);
  const events = receiver.posts.map(({ event }) => event);
  expect(new Set(events.map(({ type }) => type)).size).toBe(4);
  for (const event of events) {
    const { schema } = document.webhooks[event.type].post.requestBody.content['application/json'];
    const whole = JSON.stringify({ ...schema, $defs: document.components.schemas });
    const described = z.fromJSONSchema(JSON.parse(whole.replaceAll('#/components/schemas/', '#/$defs/')));
    expect(described.safeParse(event).error).toBeUndefined();
  }
});

test('gives ids as integers, and lets an answer gain members', () => {
  const { Job, SpecInput } = document.components.schemas;
  expect([Job.properties.id.type, Job.additionalProperties]).toEqual(['integer', undefined]);
  expect(SpecInput.additionalProperties).toBe(false);
});

test('describes each webhook that the manual names', () => {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const named = pages
    .map((name) => projectFile(`docs/${name}`))
    .join('\n')
    .match(/(?<=[`"])(import_mapping|friend_import)\.\w+(?=[`"])/g);
  expect(Object.keys(document.webhooks).sort()).toEqual([...new Set(named)].sort());
});

test('names its schemas, and uses each one that it names', () => {
  const used = new Set(JSON.stringify(document).match(/(?<="#\/components\/schemas\/)\w+/g));
  expect(Object.keys(document.components.schemas).sort()).toEqual([...used].sort());
  expect([...used]).toEqual(
    expect.arrayContaining(['Job', 'JobStats', 'SpecInput', 'SavedImport', 'Problem']),
  );
});
