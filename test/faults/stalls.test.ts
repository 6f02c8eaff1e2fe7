// Faults that stay, and that need no waiting. lasting.test.ts has those that do.
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratchDir } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import {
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

beforeAll(() => Promise.all([installGates(site), upkeepOf(site).pause()]));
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
