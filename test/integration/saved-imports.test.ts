import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { beforeAll, expect, test } from 'vitest';
import { freePort } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import { apiSettings, caller } from '../support/api.js';
import {
  createAccount,
  endedJob,
  friendsOf,
  holdFriend,
  jobRow,
  jobWhen,
  phone,
  useSite,
} from '../support/cms.js';
import { scrape, useFolder } from '../support/operator.js';
import {
  FEED_FRIENDS,
  FEED_MAP,
  feedFile,
  filesWhen,
  guardsOf,
  NAME,
  SAVED,
  savedAccount,
  savedShop,
  sweep,
} from '../support/saved.js';
import { useReceiver, WEBHOOK_SECRET } from '../support/stand-ins.js';

const METRICS_PORT = String(await freePort());
const receiver = useReceiver();
const local = useFolder('saved');
const site = useSite(['api'], async () => apiSettings({ WEBHOOK_URL: await receiver.url, WEBHOOK_SECRET }));
beforeAll(() => site.start('worker', { METRICS_PORT }).then(() => {}));

const shopOf = savedShop.bind(null, site);
const firstTier = async (account) => (await friendsOf(site, account))[0].custom_attribute.tier;

test('broken files are held, stop no later one, and go in only when released', async () => {
  const { account, api, judged, post, send } = await shopOf();
  const before = await friendsOf(site, account);
  const ids = [];
  for (const file of [
    feedFile({ rows: 20, tier: 9 }),
    feedFile({ header: 'Phone,Branch,Name,Tier' }),
    feedFile({ header: 'Phone,Surname,Branch,Tier' }),
    feedFile(),
  ]) {
    ids.push((await post(file)).body.id);
  }
  const jobs = [];
  for (const id of ids) jobs.push(await judged(id));
  const [half, swapped, renamed, same] = jobs;
  expect(jobs.map((job) => [job.status, guardsOf(job), job.saved.releasable])).toEqual([
    ['pending', ['too_few_rows'], true],
    ['pending', ['swapped_columns', 'more_overwrites'], true],
    ['pending', ['unreadable'], false],
    ['pending', ['same_file'], true],
  ]);
  expect(swapped.validation.held[1].message).toContain('"lastname" for 40 friends (100%, against 0%');
  expect(renamed.validation.held[0].message).toContain(renamed.validation.error.message);
  expect(half.saved).toMatchObject({
    figures: { rows: 20 },
    lastGood: { jobId: account.firstJob, figures: { rows: 40 } },
  });
  expect(await friendsOf(site, account)).toEqual(before);

  const { body, headers } = await until('the webhook', () =>
    receiver.posts.find(({ event }) => event.data.id === half.id),
  );
  expect(new Webhook(WEBHOOK_SECRET).verify(body, headers)).toMatchObject({
    type: 'import_mapping.held',
    data: { lineOaId: account.id, status: 'pending', savedImport: NAME, held: half.validation.held },
  });

  const good = await send(feedFile({ tier: 1 }));
  expect([good.status, good.stats.updated, good.validation.held]).toEqual(['success', 1, undefined]);

  // As the bridge starts it for a queue message.
  expect(await (await site.client.startImport(half.id)).wait()).toMatchObject({ code: 'job_held' });
  const refusals = [
    await api.post(`/jobs/${renamed.id}/start`, { force: true }),
    await api.post(`/jobs/${half.id}/start`),
    await api.post(`/jobs/${half.id}/dry-run`, { again: true }),
    await api.post(`/jobs/${half.id}/spec`, { uniqueKey: half.uniqueKey, mappings: half.mappings }),
    await api.post(`${SAVED}/remove`),
  ];
  expect(refusals.map(({ status, body }) => `${status} ${body.code}`)).toEqual([
    '409 job_held',
    '409 later_file',
    '409 options_differ',
    '409 options_differ',
    '409 saved_import_in_use',
  ]);
  expect(await firstTier(account)).toBe('Tier 1');

  const rechecked = await api.finish(half.id, 'dry-run');
  expect([guardsOf(rechecked), rechecked.saved.laterJob]).toEqual([['too_few_rows'], good.id]);
  expect((await api.finish(half.id, 'start', { force: true })).status).toBe('success');
  expect(await firstTier(account)).toBe('Tier 9');
  expect((await api.post(`/jobs/${swapped.id}/cancel`)).body.status).toBe('failed');
  await site.sql(
    `update friendmap.saved_file set arrived_at = now() - interval '31 days' where job_id = $1`,
    [same.id],
  );
  await sweep(site);

  const { items } = (await api.get(`${SAVED}/files`)).body;
  expect(items.map(({ outcome }) => outcome)).toEqual([
    'imported',
    'dropped',
    'held',
    'dropped',
    'imported',
    'imported',
  ]);
  expect((await api.when(SAVED, ({ lastGood }) => lastGood.jobId === half.id)).heldJobs).toEqual([
    renamed.id,
  ]);
  const stranger = await caller(site.env, await createAccount(site));
  expect((await stranger.get(SAVED)).status).toBe(404);
  expect((await stranger.post('/saved-imports', { name: 'x', jobId: good.id })).status).toBe(404);
  expect((await api.post('/saved-imports', { name: '../x', jobId: good.id })).status).toBe(400);
});

test('the command line holds with status 3, records who released, and compares with what is not undone', async () => {
  const shop = await savedAccount(site);
  async function send(file, ...flags) {
    const path = join(local.path, 'night.csv');
    await writeFile(path, file);
    return site.run(['import', path, '--account', String(shop.id), '--saved', 'nightly', '--json', ...flags]);
  }
  const short = feedFile({ rows: 20, tier: 1 });
  const held = await send(short, '--language', 'th');
  const { id, validation } = JSON.parse(held.stdout);
  expect([held.status, validation.held]).toEqual([
    3,
    [{ guard: 'too_few_rows', message: expect.stringContaining('20 แถว') }],
  ]);
  const released = await site.run(['start', String(id), '--by', 'Mali', '--json']);
  expect(JSON.parse(released.stdout)).toMatchObject({
    status: 'success',
    by: 'Mali',
    saved: { releasedBy: 'Mali' },
  });

  const second = await send(feedFile({ rows: 20, tier: 2 }), '--by', 'Till');
  expect([second.status, JSON.parse(second.stdout)]).toMatchObject([0, { status: 'success', by: 'Till' }]);
  for (const job of [JSON.parse(second.stdout).id, id]) await (await site.client.startUndo(job)).wait();
  expect(guardsOf(JSON.parse((await send(short)).stdout))).toEqual(['too_few_rows']);
  expect((await send(short, '--again')).status).toBe(2);
});

test('points are never added twice, adding is no overwrite, and a repeated call makes one job', async () => {
  const points = (n) =>
    `Phone,Points\n${Array.from({ length: FEED_FRIENDS }, (_, index) => `${phone(index + 1)},${n}\n`).join('')}`;
  const map = { Points: { target: 'custom.points', mode: 'add' } };
  const { account, saved, judged, post, send } = await shopOf({
    file: points(1),
    map,
    options: { again: true },
  });
  expect(saved.options).toEqual({ duplicates: 'agree', language: 'en' });

  const key = { 'idempotency-key': 'tonight' };
  const calls = await Promise.all([post(points(2), key), post(points(2), key)]);
  expect(calls.map(({ status }) => status).sort()).toEqual([200, 202]);
  expect((await judged(calls[0].body.id)).status).toBe('success');
  expect((await post(points(2), key)).body.id).toBe(calls[1].body.id);

  const again = await send(points(2));
  expect([guardsOf(again), again.validation.error.code]).toEqual([
    ['added_before', 'same_file'],
    'already_imported',
  ]);
  expect(guardsOf(await send(points(1)))).toEqual(['added_before', 'same_file']);
  expect(new Set((await friendsOf(site, account)).map((friend) => friend.custom_attribute.points))).toEqual(
    new Set([3]),
  );
});

test('a guard that is off holds nothing, and an unreadable file then fails', async () => {
  const { api, judged, send } = await shopOf(undefined, { without: ['unreadable', 'too_few_rows'] });
  const uploadId = await api.upload(feedFile({ rows: 5 }));
  const [first, repeat] = [
    await api.post(`${SAVED}/jobs`, { uploadId }),
    await api.post(`${SAVED}/jobs`, { uploadId }),
  ];
  expect([first.status, repeat.status, repeat.body.id]).toEqual([202, 200, first.body.id]);
  expect((await judged(first.body.id)).status).toBe('success');
  expect(await send('Phone\n0800000001\n')).toMatchObject({ status: 'failed', saved: { outcome: 'failed' } });
  await until('its removal', async () => (await api.post(`${SAVED}/remove`)).status === 200);
  expect((await api.get('/saved-imports')).body.items).toEqual([]);
});

test('a watched folder’s new files go in once and in order, though the workflow is lost, and a held one outlasts the next', async () => {
  const { account, api, saved } = await shopOf();
  const put = (name, file) => site.putFile(saved.folder + name, file);
  await put('old.csv', feedFile({ tier: 99 }));
  expect((await api.post(`${SAVED}/watch`)).body.watch).toMatchObject({ fault: null });
  for (const name of ['.hidden.csv', 'a.csv.part', 'done/a.csv']) await put(name, feedFile({ tier: 98 }));
  await put('night 9.csv', feedFile({ tier: 1 }));
  await put('night 10.csv', feedFile({ tier: 2 }));

  const release = await holdFriend(site, account.friendIds[0]);
  await Promise.all([sweep(site), sweep(site)]);
  const [first] = await filesWhen(site, account, ['passed', 'queued']);
  await jobWhen(site, first.job, 'to begin', ({ status }) => status === 'processing');
  const [{ id: savedId }] = await site.sql('select id from friendmap.saved_import where account_id = $1', [
    account.id,
  ]);
  await site.client.temporal.workflow.getHandle(`saved-import-${savedId}`).terminate();
  await release();
  await endedJob(site, first.job);
  await put('night 10.csv', feedFile({ rows: 10, tier: 3 }));
  await sweep(site);
  const files = await filesWhen(site, account, ['ended', 'ended', 'held']);
  expect(files.map(({ name }) => name)).toEqual(['night 9.csv', 'night 10.csv', 'night 10.csv']);
  expect(await firstTier(account)).toBe('Tier 2');

  await api.post(`${SAVED}/unwatch`);
  await put('night 10.csv', feedFile({ tier: 4 }));
  expect((await sweep(site)).arrived).toBe(0);
  const metric = (name, value) =>
    new RegExp(`^${name}\\{account="${account.id}",saved_import="${NAME}".*\\} ${value}$`, 'm');
  const metrics = await until(
    'the metrics',
    async () => {
      const text = await scrape(METRICS_PORT);
      return metric('friendmap_held_files', 1).test(text) && text;
    },
    { everyMs: 500 },
  );
  expect(metrics).toMatch(metric('friendmap_last_good_file_age_seconds', '\\d+'));

  expect((await api.finish(files[2].job, 'start')).stats.total).toBe(10);
  expect(await firstTier(account)).toBe('Tier 3');
  expect(String(await site.getFile(`${saved.folder}night 9.csv`))).toBe(feedFile({ tier: 1 }));
  expect((await jobRow(site, first.job)).file_path).toContain('/friendmap-uploads/');
});

test('a job whose row refuses its final status holds up no later file', async () => {
  const { account, api, post, send } = await shopOf();
  await site.sql(`alter table import_mapping_job add constraint refuses
    check (line_oa_id <> ${account.id} or file_name <> 'stuck.csv' or status <> 'success')`);
  const stuck = (await post(feedFile({ tier: 1 }), { 'file-name': 'stuck.csv' })).body.id;
  const { progress } = await api.when(
    `/jobs/${stuck}`,
    (job) => job.progress?.phase === 'finishing' && job.progress.waiting,
  );
  expect(progress.waiting).toEqual({ reason: 'result_refused', cause: 'Postgres 23514' });
  expect((await api.when(SAVED, ({ lastGood }) => lastGood.jobId === stuck)).heldJobs).toEqual([]);
  expect((await send(feedFile({ tier: 2 }))).status).toBe('success');
  await site.sql('alter table import_mapping_job drop constraint refuses');
  expect((await endedJob(site, stuck)).status).toBe('success');
  expect(await firstTier(account)).toBe('Tier 2');
});

test("a header's row is saved only if the columns' names would not find it", async () => {
  const below = (top) => ({ file: `${top}\n${feedFile()}`, map: FEED_MAP, options: { headerRow: 3 } });
  const [titled, summed] = await Promise.all([
    shopOf(below('Members\nPrinted today')),
    shopOf(below(feedFile({ rows: 1 }).trim())),
  ]);
  expect([titled.saved.options.headerRow, summed.saved.options.headerRow]).toEqual([undefined, 3]);
  expect((await titled.send(feedFile({ tier: 1 }))).stats.updated).toBe(1);
});
