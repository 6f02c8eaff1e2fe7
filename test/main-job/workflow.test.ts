import { connect, createServer } from 'node:net';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { freePort } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import {
  automationsFired,
  createAccount,
  createJob,
  endedJob,
  errorLog,
  friendsOf,
  holdFriend,
  jobWhen,
  phone,
  runJob,
  tierFile,
  useSite,
} from '../support/cms.js';
import { inPhase, stepsOf, workflowOf } from '../support/workflows.js';

describe('with every server up', () => {
  const site = useSite(['worker', 'bridge'], { CHUNK_SIZE: '10' });

  test('the client starts a job and waits for it, and its history is the five steps', async () => {
    const id = await createJob(site, await createAccount(site, { friends: 3 }), { file: tierFile(4) });
    const handle = await site.client.startImport(id);
    expect(await handle.wait()).toEqual({
      ending: 'finished',
      status: 'partial',
      counts: {
        total: 4,
        processed: 4,
        updated: 3,
        unchanged: 0,
        merged: 0,
        filtered: 0,
        noMatch: 1,
        errors: 0,
      },
    });
    expect(await handle.progress()).toEqual({ phase: 'done', total: 4, processed: 4 });
    const steps = await stepsOf(site, handle);
    expect([...new Set(steps.map(({ name }) => name))]).toEqual([
      'loadJob',
      'buildLookup',
      'processChunks',
      'uploadErrorLog',
      'finalizeJob',
    ]);
  });

  test.each([
    ['unknown_target', 'loadJob', { file: tierFile(1), map: { Tier: 'custom.teir' } }, /teir/],
    ['file_not_found', 'loadJob', {}, /Upload it again/],
    ['missing_column', 'buildLookup', { file: 'Phone,Rank\n1,2\n' }, /"Tier"/],
  ])('%s is tried once, and fails the job and its workflow', async (code, step, job, message) => {
    const id = await createJob(site, await createAccount(site, { friends: 1 }), job);
    const handle = await site.client.startImport(id);
    expect(await handle.wait()).toMatchObject({ ending: 'failed', code });
    const steps = await stepsOf(site, handle);
    expect(steps.filter(({ name }) => name === step)).toEqual([{ name: step, attempt: 1 }]);
    const error = { code, message: expect.stringMatching(message) };
    expect(await endedJob(site, id)).toMatchObject({ status: 'failed', stats: { error } });
  });

  test('a job whose row comes late runs, and one without a row fails', async () => {
    const [late, missing] = await Promise.all([site.client.startImport(9001), site.client.startImport(9002)]);
    await until('a first look', async () => (await stepsOf(site, late)).length > 0);
    const id = await createJob(site, await createAccount(site, { friends: 1 }), { file: tierFile(1) });
    await site.sql('update import_mapping_job set id = 9001 where id = $1', [id]);
    expect(await late.wait()).toMatchObject({ status: 'success' });
    expect(await missing.wait()).toMatchObject({ ending: 'failed', code: 'job_not_found' });
  });

  test('stats, the query and the heartbeat are current while the job runs', async () => {
    const account = await createAccount(site, { friends: 100 });
    const release = await holdFriend(site, account.friendIds.at(-1));
    const id = await createJob(site, account, { file: tierFile(100) });
    const handle = await site.client.startImport(id);
    const running = await jobWhen(site, id, 'to stall', (job) => job.stats?.processed === 99);
    expect(running).toMatchObject({ status: 'processing', stats: { total: 100, updated: 99 } });
    await until('the query', async () => (await inPhase(handle, 'processing')).processed === 99);
    const heartbeat = async () => {
      const { raw } = await workflowOf(site, handle).describe();
      const payload = raw.pendingActivities
        .map((step) => step.heartbeatDetails?.payloads?.[0]?.data)
        .find((data) => data?.length);
      return payload && JSON.parse(Buffer.from(payload).toString());
    };
    await expect.poll(heartbeat, { timeout: 60_000, interval: 250 }).toEqual({ total: 100, processed: 99 });
    await release();
    expect(await handle.wait()).toMatchObject({ status: 'success' });
  });

  test('the trigger stays quiet for the import alone, and an unchanged friend is not written', async () => {
    const friends = [{ mobile_no: phone(1) }, { mobile_no: phone(2), custom_attribute: { tier: 'Tier 2' } }];
    const account = await createAccount(site, { friends });
    await runJob(site, account, { file: tierFile(2) });
    expect(await automationsFired(site, account)).toBe(0);
    const touched = await site.sql(
      'select updated_at > created_at as touched from line_user where id = any($1) order by id',
      [account.friendIds],
    );
    expect(touched).toEqual([{ touched: true }, { touched: false }]);
    await site.sql(`update line_user set email = 'a@example.com' where id = $1`, [account.friendIds[0]]);
    expect(await automationsFired(site, account)).toBe(1);
  });

  test('reasons are ranked by count, then name, and the log is in file order', async () => {
    const account = await createAccount(site, { friends: 60 });
    const cells = ['maybe,1', 'yes,lots', 'yes,1', 'perhaps,lots', 'yes,many', 'yes,2'];
    const rows = Array.from({ length: 66 }, (_, index) => `${phone(66 - index)},${cells[index % 6]}`);
    const map = { Vip: 'custom.vip', Total: 'custom.total' };
    const job = await runJob(site, account, { file: ['Phone,Vip,Total', ...rows].join('\n'), map });
    expect(job.stats.reasons).toEqual([
      { reason: 'invalid_boolean', count: 20 },
      { reason: 'invalid_number', count: 20 },
      { reason: 'no_match', count: 6 },
    ]);
    const log = await errorLog(site, job.error_log_path);
    const numbers = log.map((row) => Number(row.import_row));
    expect(numbers).toHaveLength(46);
    expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
    expect(log.find((row) => row.import_row === '11').import_message).toMatch(
      /Vip: "perhaps".*Total: "lots"/,
    );
  });

  test.each([
    ['merge', 'Last', { updated: 3, merged: 99, errors: 0 }, { tier: 'Last', city: 'City 0' }],
    ['merge', '#N/A', { updated: 2, merged: 0, errors: 100 }, null],
    ['reject', 'Last', { updated: 2, merged: 0, errors: 100 }, null],
  ])(
    'a friend with more rows than a chunk holds: %s, ending in %s',
    async (duplicates, last, counts, attributes) => {
      const account = await createAccount(site, { friends: 3 });
      const rows = Array.from(
        { length: 100 },
        (_, n) => `${phone(2)},${n === 99 ? last : `Row ${n}`},City ${n}`,
      );
      const job = await runJob(site, account, {
        file: ['Phone,Tier,City', `${phone(3)},Gold,`, ...rows, `${phone(1)},Gold,`].join('\n'),
        map: { Tier: 'custom.tier', City: { target: 'custom.city', mode: 'fill' } },
        options: { duplicates },
      });
      expect(job.stats).toMatchObject({ total: 102, processed: 102, ...counts });
      expect(await errorLog(site, job.error_log_path)).toHaveLength(counts.errors);
      expect((await friendsOf(site, account))[1].custom_attribute).toEqual(attributes);
    },
  );

  test('names and values that look like SQL stay text', async () => {
    const key = `it's "a" \\ $1 {key}`;
    const value = `'); drop table line_user; -- \\N {"a"}`;
    const friends = [{ custom_attribute: { [key]: 'ไทย 1' } }];
    const account = await createAccount(site, { friends, attributes: { [key]: 'string' } });
    const job = await runJob(site, account, {
      file: `Key,Value\nไทย 1,"${value.replaceAll('"', '""')}"\n`,
      key: ['Key', `custom.${key}`],
      map: { Value: `custom.${key}` },
    });
    expect(job.status).toBe('success');
    expect((await friendsOf(site, account))[0].custom_attribute).toEqual({ [key]: value });
  });

  test('a defect that no retry cures fails the job rather than leaving it in processing', async () => {
    const account = await createAccount(site, { friends: 1 });
    await site.sql('alter table line_user rename updated_at to changed_at');
    onTestFinished(() => site.sql('alter table line_user rename changed_at to updated_at'));
    const job = await runJob(site, account, { file: tierFile(1) });
    expect(job).toMatchObject({
      status: 'failed',
      stats: { processed: 0, error: { code: 'internal_error' } },
    });
  });
});

describe('while S3 is down', () => {
  const site = useSite(['bridge']);

  test('a job is retried until S3 is back, and can be cancelled meanwhile', async () => {
    const port = await freePort();
    const worker = await site.start('worker', { AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${port}` });
    const account = await createAccount(site, { friends: 2 });
    const [cancelled, id] = [
      await createJob(site, account, { file: tierFile(1) }),
      await createJob(site, account, { file: tierFile(3) }),
    ];
    await site.publish({ importMappingJobId: cancelled });
    await site.publish({ importMappingJobId: id });
    await worker.logged(`"attempt":2,"workflow":"import-mapping-${id}"`);

    await site.client.handle({ kind: 'import', id: cancelled }).cancel();
    expect(await endedJob(site, cancelled)).toMatchObject({ status: 'failed', stats: { cancelled: true } });

    const s3Port = Number(new URL(inject('servers').AWS_ENDPOINT_URL_S3).port);
    const ignore = () => {};
    const s3 = createServer((socket) =>
      socket.on('error', ignore).pipe(connect(s3Port, '127.0.0.1').on('error', ignore)).pipe(socket),
    );
    s3.listen(port, '127.0.0.1');
    onTestFinished(() => void s3.close());
    expect(await endedJob(site, id)).toMatchObject({ status: 'partial', stats: { updated: 2, noMatch: 1 } });
    const loads = (await stepsOf(site, site.client.handle({ kind: 'import', id }))).filter(
      ({ name }) => name === 'loadJob',
    );
    expect(loads.at(-1).attempt).toBeGreaterThan(2);
  });
});
