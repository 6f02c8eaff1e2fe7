import { expect, test } from 'vitest';
import { apiSettings, caller, TIER_MAPPING } from '../support/api.js';
import { createAccount, createJob, friendsOf, phone, tierFile, userId, useSite } from '../support/cms.js';

const site = useSite(['api', 'worker'], apiSettings);

async function shop(friends = 3) {
  const account = await createAccount(site, { friends });
  const tiers = async () => (await friendsOf(site, account)).map((friend) => friend.custom_attribute?.tier);
  return { account, tiers, api: await caller(site.env, account) };
}

const thrice = (send) => Promise.all([send(), send(), send()]);

test('what is sent twice happens once, with the options that were checked', async () => {
  const { api, tiers } = await shop(1);
  const uploadId = await api.upload(Buffer.from(`Phone,Tier\n${phone(1)},\xb7\xcd\xa7\n`, 'latin1'));
  const created = await thrice(() => api.post('/jobs', { uploadId, ...TIER_MAPPING }));
  expect(created.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  expect((await api.get('/jobs')).body.items).toHaveLength(1);
  const { id } = created[0].body;

  expect((await api.finish(id, 'dry-run')).validation.error.code).toBe('unreadable_encoding');
  expect((await api.finish(id, 'dry-run', { encoding: 'windows-874' })).validation.willUpdate).toBe(1);
  expect((await api.post(`/jobs/${id}/start`, { encoding: 'big5' })).body.code).toBe('options_differ');
  const starts = await thrice(() => api.post(`/jobs/${id}/start`));
  expect(starts.map(({ status }) => status)).toEqual([202, 202, 202]);
  await api.when(`/jobs/${id}`, ({ status }) => status === 'success');

  expect(await api.post(`/jobs/${id}/start`)).toMatchObject({ status: 202, body: { stats: { updated: 1 } } });
  expect((await api.post('/jobs', { uploadId, ...TIER_MAPPING })).body.id).toBe(id);
  expect((await api.post(`/jobs/${id}/dry-run`)).body.code).toBe('job_started');
  expect(
    await site.sql(`select from friendmap.run where kind = 'import' and job_id = $1`, [id]),
  ).toHaveLength(1);
  expect(await tiers()).toEqual(['ทอง']);
});

test('without a worker, queued differs from not started, and the last check no longer counts', async () => {
  const { account, api } = await shop();
  const settings = await apiSettings({ TEMPORAL_TASK_QUEUE: 'nobody-listens' });
  await site.start('api', settings);
  const unserved = await caller(settings, account);
  const [checked, started] = [await api.createJob(tierFile(3)), await api.createJob(tierFile(3))];
  expect((await api.get(`/jobs/${started}`)).body).toMatchObject({ progress: null, check: null });
  expect((await api.finish(checked, 'dry-run')).check).toMatchObject({ outdated: false });

  await unserved.post(`/jobs/${checked}/dry-run`, { duplicates: 'reject' });
  await unserved.post(`/jobs/${started}/start`);
  expect((await api.get(`/jobs/${checked}`)).body).toMatchObject({ check: null, workerSeen: true });
  expect((await unserved.get(`/jobs/${checked}`)).body.workerSeen).toBe(false);
  expect((await api.post(`/jobs/${checked}/start`)).body.code).toBe('check_running');
  expect((await api.get('/jobs')).body.items).toMatchObject([
    { status: 'pending', progress: { kind: 'import', phase: 'queued' } },
    { status: 'pending', progress: { kind: 'dry_run', phase: 'queued' } },
  ]);
});

test('a check knows of an earlier import of its file, and an undo of a later job in its way', async () => {
  const { api, tiers } = await shop(1);
  const [first, second] = [await api.createJob(tierFile(1)), await api.createJob(tierFile(1))];
  expect((await api.finish(second, 'dry-run')).check).toMatchObject({ outdated: false, earlierImport: null });
  await api.finish(first, 'start');
  expect((await api.get(`/jobs/${second}`)).body.check).toMatchObject({
    outdated: true,
    earlierImport: { jobId: first },
  });

  await api.finish(second, 'start');
  expect((await api.post(`/jobs/${first}/undo`)).body).toMatchObject({ status: 409, code: 'later_job' });
  const undone = { undoable: false, stats: { undo: { restored: 1, kept: 0 } } };
  expect(await api.finish(first, 'undo', { force: true })).toMatchObject(undone);
  expect(await api.finish(first, 'undo')).toMatchObject(undone);
  expect(await tiers()).toEqual([undefined]);
});

test('the error log comes whole or without its no_match rows, and is otherwise the same', async () => {
  const { api } = await shop();
  const file = `Phone,Tier\n${phone(1)},Gold\n${phone(99)},"x\ny"\n,"=1+1;""no_match""\r\n@z"\n`;
  const id = await api.createJob(file);
  expect((await api.get(`/jobs/${id}/errors`)).body.code).toBe('job_unfinished');
  await api.finish(id, 'dry-run');
  const ofDryRun = await api.get(`/jobs/${id}/errors`);
  const { stats } = await api.finish(id, 'start');

  const whole = await api.get(`/jobs/${id}/errors`);
  expect(whole.body).toBe((await site.getFile(stats.error_log_path)).toString());
  expect(whole.headers.get('content-disposition')).toBe(`attachment; filename="error_${id}.csv"`);
  expect(ofDryRun.body).toBe(whole.body);
  const faults = await api.get(`/jobs/${id}/errors?noMatch=exclude&run=dry-run`);
  expect(faults.body).toBe(whole.body.replace(/0800000099,"x\ny",.*\r\n/, ''));
  expect(faults.body).toMatch(/^\uFEFFPhone,.*\r\n,"'=1\+1;/);

  const clean = await api.createJob(tierFile(1));
  await api.finish(clean, 'start');
  expect((await api.get(`/jobs/${clean}/errors`)).status).toBe(204);
});

test("jobs are paged, and another program's stats come back as they are", async () => {
  const { account, api } = await shop();
  const shapes = [
    { success: 3, total: '5', reasons: { no_match: 2 } },
    { total: 5, extra: [1] },
    [1],
    'done',
    null,
  ];
  for (const stats of shapes) {
    const id = await createJob(site, account, {});
    await site.sql(
      `update import_mapping_job set status = 'partial', stats = $2, validation = $2 where id = $1`,
      [id, JSON.stringify(stats)],
    );
    const { body } = await api.get(`/jobs/${id}`);
    expect([body.stats, body.validation, body.undoable]).toEqual([stats, stats, false]);
  }
  const first = (await api.get('/jobs?limit=3')).body;
  const last = (await api.get(`/jobs?limit=2&before=${first.next}`)).body;
  expect([...first.items, ...last.items].map(({ stats }) => stats)).toEqual(shapes.toReversed());
  expect(last.next).toBeNull();
});

test('a list of ids adds its friends once', async () => {
  const { api } = await shop(1);
  const uploadId = await api.upload(`${userId(1)}\n${userId(2)}\nU123\n`);
  const answers = await thrice(() => api.post('/friend-imports', { uploadId }));
  const path = `/friend-imports/${answers[0].body.id}`;
  const { stats } = await api.when(path, ({ status }) => status === 'completed');
  expect(stats).toEqual({ total: 3, insert: 1, exist: 1, undefined: 0, error_format: 1 });
  expect((await api.get('/friend-imports')).body.items).toHaveLength(1);
  expect((await api.get(`${path}/rejected`)).body.items).toMatchObject([{ text: 'U123' }]);
});
