// Faults that stay, and that need no waiting. lasting.test.ts has those that do.
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { scratchDir } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import { activityOf } from '../../operations/views.js';
import {
  attributesOf,
  createAccount,
  createJob,
  endedJob,
  holdFriend,
  jobRow,
  jobWhen,
  tierFile,
  useSite,
} from '../support/cms.js';
import { installGates, shutGate } from '../support/gates.js';
import { servicesOf } from '../support/operator.js';
import { sweep } from '../support/saved.js';
import { useReceiver, WEBHOOK_SECRET } from '../support/stand-ins.js';
import { inPhase, upkeepOf, workflowOf } from '../support/workflows.js';

const folder = scratchDir('stalls');
const receiver = useReceiver();
const site = useSite(['worker'], async () => ({
  S3_BUCKET: undefined,
  STORAGE_DIR: folder,
  WEBHOOK_URL: await receiver.url,
  WEBHOOK_SECRET,
}));

// Every job here runs under change capture. Only the tests delete from the table of events.
const CAPTURE =
  'create publication capture for all tables; alter table attribute_changed_event replica identity full';
beforeAll(() => Promise.all([installGates(site), upkeepOf(site).pause(), site.sql(CAPTURE)]));
afterAll(() => rm(folder, { recursive: true }));

async function newJob(account, file) {
  const id = await createJob(site, account, {});
  const path = join(folder, (await jobRow(site, id)).file_path);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, file);
  return id;
}

const waitingFor = (id, reason) =>
  jobWhen(site, id, `to wait for ${reason}`, ({ stats }) => stats?.waiting?.reason === reason);

test('a job ends though its log is refused, and upkeep stores each log once it can', async () => {
  async function refusedLog() {
    const account = await createAccount(site, { friends: 1 });
    const id = await newJob(account, tierFile(3));
    const obstacle = join(folder, 'private', account.hash, 'import-mapping');
    await writeFile(obstacle, '');
    await (await site.client.startImport(id)).wait();
    return { id, obstacle, job: await jobRow(site, id) };
  }
  const [stillRefused, { id, obstacle, job }] = await Promise.all([refusedLog(), refusedLog()]);
  const { errorLogFault, ...counts } = job.stats;
  expect(job).toMatchObject({ status: 'partial', error_log_path: null, stats: { updated: 1, noMatch: 2 } });
  expect(errorLogFault).toEqual({ code: 'storage_denied', message: expect.any(String) });

  await rm(obstacle);
  expect(await sweep(site)).toMatchObject({ logs: 1 });
  const { stats, error_log_path } = await jobRow(site, id);
  expect(stats).toEqual({ ...counts, error_log_path });
  expect((await readFile(join(folder, error_log_path), 'utf8')).match(/no_match/g)).toHaveLength(2);
  expect((await jobRow(site, stillRefused.id)).stats.errorLogFault).toEqual(errorLogFault);
  const kept = await site.sql(
    'select job_id::integer from friendmap.skipped join friendmap.run on run.id = run_id',
  );
  expect(kept).toEqual([{ job_id: stillRefused.id }]);
});

test('a job says what it waits for, and one that is left paused for 30 days frees its account', async () => {
  const account = await createAccount(site, { friends: 3 });
  const release = await holdFriend(site, account.friendIds[2]);
  const [first, second] = [await newJob(account, tierFile(3)), await newJob(account, tierFile(1))];
  const handle = await site.client.startImport(first);
  await waitingFor(first, 'lock');
  await site.client.startImport(second);
  expect((await waitingFor(second, 'turn')).stats.waiting).toEqual({ reason: 'turn', job: first });
  await handle.pause();
  await waitingFor(first, 'paused').finally(release);

  const age = (days) =>
    site.sql(`update friendmap.run set paused_at = now() - $1 * interval '1 day' where paused`, [days]);
  await age(29);
  await sweep(site);
  expect((await handle.progress()).phase).toBe('paused');
  await age(31);
  await sweep(site);
  const ended = [await endedJob(site, first), await endedJob(site, second)];
  expect(ended).toMatchObject([
    { status: 'partial', stats: { cancelled: true, updated: 2 } },
    { status: 'success' },
  ]);
  expect(ended.map(({ stats }) => stats.waiting)).toEqual([undefined, undefined]);
});

test('a workflow that is terminated as it ends its job does not lose the webhook', async () => {
  const account = await createAccount(site, { friends: 1 });
  const id = await newJob(account, tierFile(1));
  const gate = await shutGate(site, account, 'finalizeJob');
  const handle = await site.client.startImport(id);
  await gate.reached();
  await workflowOf(site, handle).terminate();
  await gate.open();
  await endedJob(site, id);
  const posts = () => receiver.posts.filter(({ event }) => event.data.id === id);
  expect(posts()).toEqual([]);

  expect(await sweep(site)).toMatchObject({ webhooks: 1 });
  const owed = () => site.sql('select from friendmap.run where webhook_workflow is not null');
  await until('the webhook to be settled', () => sweep(site).then(async () => (await owed()).length === 0));
  expect(posts()).toMatchObject([
    { event: { type: 'import_mapping.finished', data: { status: 'success' } } },
  ]);
});

test("an account's second check waits, holding no slot, until one ends or is paused", async () => {
  const account = await createAccount(site, { friends: 1 });
  const gate = await shutGate(site, account, 'buildLookup');
  const checks = [];
  for (const phase of ['reading', 'waiting']) {
    checks.push(await site.client.startDryRun(await newJob(account, tierFile(1))));
    await inPhase(checks.at(-1), phase);
  }
  await checks[0].pause();
  await inPhase(checks[1], 'reading');
  await gate.open();
  await checks[0].resume();
  for (const handle of checks) expect(await handle.wait()).toMatchObject({ counts: { willUpdate: 1 } });
});

const importsOf = (id) =>
  site.sql(`select requested_by as by, state from friendmap.run where job_id = $1 order by id`, [id]);

test('a start that comes as its job ends runs the job again, but only if that is pending again', async () => {
  const account = await createAccount(site, { friends: 1 });
  const gate = await shutGate(site, account, 'finalizeJob');
  const [rerun, repeated] = [await newJob(account, tierFile(1)), await newJob(account, tierFile(1))];
  const start = (id, requestedBy) => site.client.startImport(id, undefined, { requestedBy });
  const handle = await start(rerun, 'first');
  await gate.reached();
  // It waits for the row, and so comes right after the final status.
  const reset = site.sql(`update import_mapping_job set status = 'pending' where id = $1`, [rerun]);
  await start(rerun, 'second');
  await Promise.all([gate.open(), reset]);
  await handle.wait();
  expect(await importsOf(rerun)).toEqual(['first', 'second'].map((by) => ({ by, state: 'finished' })));

  const again = await shutGate(site, account, 'finalizeJob');
  const other = await start(repeated, 'first');
  await again.reached();
  await start(repeated, 'second');
  await again.open();
  expect(await other.wait()).toMatchObject({ status: 'success', counts: { total: 1 } });
  expect(await importsOf(repeated)).toHaveLength(1);
});

test('a start that Temporal loses before a worker has seen it is made again, and one that was refused is not', async () => {
  const account = await createAccount(site, { friends: 1 });
  const ids = [];
  for (const tier of ['lost', 'terminated', 'checked', 'refused'])
    ids.push(
      await newJob(
        account,
        tierFile(1, () => tier),
      ),
    );
  const [lost, terminated, checked, refused] = ids;
  const bridge = await site.start('bridge', { TEMPORAL_TASK_QUEUE: 'no worker' });
  await site.publish({ importMappingJobId: lost, requestedBy: 'Mali' });
  await site.publish({ importMappingJobId: terminated });
  await site.publish({ importMappingJobId: checked, options: { dryRun: true } });
  await bridge.logged(`import-mapping-${checked}-dry-run`);
  await bridge.stop();
  const refusal = await servicesOf(site).client.startImport(refused, undefined, { check: 987_654 });
  expect(await refusal.wait()).toMatchObject({ code: 'check_outdated' });
  expect(await sweep(site)).toMatchObject({ starts: 0 });

  for (const name of [lost, terminated, `${checked}-dry-run`])
    await workflowOf(site, { workflowId: `import-mapping-${name}` }).terminate();
  // Temporal can take a minute to delete a workflow, so these get a run id that it has never heard of.
  await site.sql('update friendmap.start set workflow_run = gen_random_uuid() where job_id = any($1)', [
    [lost, checked],
  ]);
  expect(await sweep(site)).toMatchObject({ starts: 3 });
  await Promise.all([endedJob(site, lost), endedJob(site, terminated)]);
  await jobWhen(site, checked, 'to be checked', ({ validation }) => validation);
  expect(await importsOf(lost)).toEqual([{ by: 'Mali', state: 'finished' }]);
  expect(await attributesOf(site, account)).toEqual([{ tier: 'terminated' }]);
  expect(await sweep(site)).toMatchObject({ starts: 0 });
  expect(await site.sql('select from friendmap.start')).toEqual([]);
});

test.each([
  ['refuses its final status', `new.status = 'success'`, `raise 'No'`, 'success'],
  ['ignores its final status', `new.status = 'success'`, 'return null', 'success'],
  ['refuses every change', 'true', `raise 'No'`, 'failed'],
])('a job whose row %s says so, and ends once that is mended', async (_, when, refusal, status) => {
  const account = await createAccount(site, { friends: 1 });
  const id = await newJob(account, tierFile(1));
  await site.sql(`
    create or replace function refuse() returns trigger language plpgsql as $$ begin ${refusal}; end $$;
    create trigger refuse before update on import_mapping_job
      for each row when (new.id = ${id} and ${when}) execute function refuse()`);
  const mend = () => site.sql('drop trigger if exists refuse on import_mapping_job');
  onTestFinished(mend);
  await site.client.startImport(id);
  const { db } = servicesOf(site);
  const reason = async () => (await activityOf(db, id, ['import']))?.waiting?.reason;
  await until('the reason', async () => (await reason()) === 'result_refused', { seconds: 40 });
  if (status === 'success') await waitingFor(id, 'result_refused');
  await mend();
  expect((await endedJob(site, id)).status).toBe(status);
});

test("a job's row that is past the limit on mappings is refused, and never read", async () => {
  const id = await newJob(await createAccount(site, { friends: 1 }), tierFile(1));
  await site.sql(
    `update import_mapping_job set mappings = (
       select jsonb_agg(jsonb_build_object('csvColumn', 'Tier', 'target', 'custom.tier' || n, 'values', $2::jsonb))
       from generate_series(1, 200) n) where id = $1`,
    [id, { ...Array(1000).fill('Gold') }],
  );
  expect(await (await site.client.startImport(id)).wait()).toMatchObject({ code: 'invalid_mapping' });
  const [run] = await site.sql('select length(spec::text), error from friendmap.run where job_id = $1', [id]);
  expect(run.error.message).toContain('1 MiB');
  expect(run.length).toBeLessThan(1000);
});
