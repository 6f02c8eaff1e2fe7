import { expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import {
  createAccount,
  createJob,
  endedJob,
  friendsOf,
  jobRow,
  runJob,
  tierFile,
  useSite,
} from '../support/cms.js';

const site = useSite();

function nextDeadLetter(queue) {
  return until('a dead letter', () => site.rabbit((channel) => channel.get(`${queue}.dlq`, { noAck: true })));
}

test.each([
  ['{"importMappingJobId": 1', /not JSON/],
  ['', /not JSON/],
  ['null', /message/],
  ['{"id": 12}', /importMappingJobId/],
  ['{"importMappingJobId": "12"}', /importMappingJobId/],
  ['{"importMappingJobId": 0}', /importMappingJobId/],
  ['{"importMappingJobId": 1.5}', /importMappingJobId/],
  ['{"importMappingJobId": 1, "options": {"dryRun": "yes"}}', /options.dryRun/],
  ['{"importMappingJobId": 1, "options": {"encoding": "klingon"}}', /options.encoding/],
])('%j is dead-lettered unchanged, with its cause', async (body, cause) => {
  await site.publish(body);
  const { content, properties } = await nextDeadLetter(site.env.MAPPING_QUEUE);
  expect(content.toString()).toBe(body);
  expect(properties).toMatchObject({ contentType: 'application/json', deliveryMode: 2 });
  expect(properties.headers['x-friendmap-cause']).toMatch(cause);
});

test('a dead letter keeps bytes that are no text, and does not expire', async () => {
  const bytes = Buffer.from([0xff, 0xfe, 0, 1]);
  const queue = site.env.FRIEND_IMPORT_QUEUE;
  await site.rabbit(async (channel) =>
    channel.sendToQueue(queue, bytes, { expiration: 60_000, headers: { trace: 'a' } }),
  );
  const { content, properties } = await nextDeadLetter(queue);
  expect([content, properties.expiration, properties.headers.trace]).toEqual([bytes, undefined, 'a']);
});

test('a message that comes again changes nothing', async () => {
  const account = await createAccount(site, { friends: 2 });
  const job = await runJob(site, account, { file: tierFile(3) });
  await site.client.handle({ kind: 'import', id: job.id }).wait();
  await site.sql(`update line_user set custom_attribute = '{"tier": "Edited"}' where line_oa_id = $1`, [
    account.id,
  ]);
  const edited = await friendsOf(site, account);

  await site.publish({ importMappingJobId: job.id });
  const repeat = await until('the repeat to end', async () => {
    const ending = await site.client.handle({ kind: 'import', id: job.id }).wait();
    return !ending.counts && ending;
  });
  expect(repeat).toEqual({ ending: 'finished', status: 'partial' });
  expect(await jobRow(site, job.id)).toEqual(job);
  expect(await friendsOf(site, account)).toEqual(edited);
});

test('a job that cms-api has set to processing runs, whatever else its message holds', async () => {
  const account = await createAccount(site, { friends: 1 });
  const id = await createJob(site, account, { file: tierFile(1) });
  await site.sql(`update import_mapping_job set status = 'processing' where id = $1`, [id]);
  await site.publish({ importMappingJobId: id, options: null, lineOaId: 999, resume: { runId: 1 } });
  expect((await endedJob(site, id)).status).toBe('success');
});

test('a queue that exists is used as it was declared', async () => {
  const queue = `${site.name}.quorum`;
  await site.rabbit((channel) => channel.assertQueue(queue, { arguments: { 'x-queue-type': 'quorum' } }));
  const bridge = await site.start('bridge', { MAPPING_QUEUE: queue, FRIEND_IMPORT_QUEUE: '' });
  const id = await createJob(site, await createAccount(site, { friends: 1 }), { file: tierFile(1) });
  await site.rabbit(async (channel) =>
    channel.sendToQueue(queue, Buffer.from(`{"importMappingJobId": ${id}}`)),
  );
  expect((await endedJob(site, id)).status).toBe('success');
  expect(await bridge.stop('SIGTERM')).toBe(0);
});
