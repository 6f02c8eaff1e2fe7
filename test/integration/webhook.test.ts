import { Webhook } from 'standardwebhooks';
import { beforeEach, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { webhookWorkflowId } from '../../vocabulary/runs.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  jobRow,
  runJob,
  tierFile,
  userId,
  useSite,
} from '../support/cms.js';
import { useReceiver, WEBHOOK_SECRET } from '../support/stand-ins.js';

const receiver = useReceiver();
const site = useSite(['worker', 'bridge'], async () => ({ WEBHOOK_URL: await receiver.url, WEBHOOK_SECRET }));
beforeEach(() => void Object.assign(receiver, { status: 204, headers: undefined }));

function postsFor(account, count) {
  return until(`${count} posts`, () => {
    const posts = receiver.posts.filter(({ event }) => event.data.lineOaId === account.id);
    return posts.length >= count && posts;
  });
}

test('a job, its undo and a friend import are each announced once, signed; a dry run is not', async () => {
  const account = await createAccount(site, { friends: 1 });
  const id = await createJob(site, account, { file: tierFile(2) });
  await (await site.client.startDryRun(id)).wait();
  await (await site.client.startImport(id)).wait();
  await (await site.client.startImport(id)).wait();
  const { stats } = await jobRow(site, id);
  await postsFor(account, 1);
  await (await site.client.startUndo(id)).wait();
  await postsFor(account, 2);
  const importId = await createFriendImport(site, account, userId(5));
  await site.client.startFriendImport(importId);

  const posts = await postsFor(account, 3);
  const timestamp = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
  const job = { id, lineOaId: account.id, status: 'partial' };
  const summary = { total: 1, insert: 1, exist: 0, undefined: 0, error_format: 0 };
  expect(posts.map(({ body, headers }) => new Webhook(WEBHOOK_SECRET).verify(body, headers))).toEqual([
    { type: 'import_mapping.finished', timestamp, data: { ...job, stats } },
    {
      type: 'import_mapping.undone',
      timestamp,
      data: { ...job, stats: { ...stats, undo: { restored: 1, kept: 0 } } },
    },
    {
      type: 'friend_import.finished',
      timestamp,
      data: { ...job, id: importId, status: 'completed', stats: summary },
    },
  ]);
  expect(new Set(posts.map(({ headers }) => headers['webhook-id'])).size).toBe(3);
});

test('a receiver that is down delays nothing else, and later gets the same id and body', async () => {
  receiver.status = 503;
  const account = await createAccount(site, { friends: 1 });
  const failed = await runJob(site, account, { file: '' });
  expect(await site.client.handle({ kind: 'import', id: failed.id }).wait()).toMatchObject({
    code: 'empty_file',
  });
  expect((await runJob(site, account, { file: tierFile(1) })).status).toBe('success');
  await postsFor(account, 3);

  receiver.status = 200;
  const attempts = await until('a delivery', async () => {
    const posts = (await postsFor(account, 1)).filter(({ event }) => event.data.id === failed.id);
    return posts.at(-1).status === 200 && posts;
  });
  expect(attempts.length).toBeGreaterThan(1);
  expect(new Set(attempts.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
  expect(attempts[0].event.data).toMatchObject({
    status: 'failed',
    stats: { error: { code: 'empty_file' } },
  });
});

/** Ends a job, and gives the description of its webhook's workflow once `settled` holds. */
async function webhookWhen(settled) {
  const account = await createAccount(site);
  const { id } = await runJob(site, account, { file: '' });
  await postsFor(account, 1);
  const { runId } = await site.client.temporal.workflow.getHandle(`import-mapping-${id}`).describe();
  const handle = site.client.temporal.workflow.getHandle(webhookWorkflowId({ kind: 'import', id }, runId));
  const look = async () => {
    const seen = await handle.describe();
    return settled(seen) && seen;
  };
  const description = await until('the answer to count', look, { everyMs: 200 });
  return { description, posts: await postsFor(account, 1) };
}

test('a receiver that says 410 is not asked again', async () => {
  receiver.status = 410;
  const { posts } = await webhookWhen(({ status }) => status.name === 'COMPLETED');
  expect(posts).toHaveLength(1);
});

test("a receiver's Retry-After sets the time of the next attempt", async () => {
  Object.assign(receiver, { status: 429, headers: { 'retry-after': '900' } });
  const { description, posts } = await webhookWhen(({ raw }) => raw.pendingActivities[0]?.attempt === 2);
  const seconds = Number(description.raw.pendingActivities[0].scheduledTime.seconds) - Date.now() / 1000;
  expect(seconds).toBeGreaterThan(800);
  expect(seconds).toBeLessThan(901);
  expect(posts).toHaveLength(1);
});
