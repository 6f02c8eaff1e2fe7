// Faults that do not go away: each ends its job or says why it waits, and holds nobody else up.
import { describe, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  endedJob,
  errorLog,
  jobRow,
  jobWhen,
  tierFile,
  userId,
} from '../support/cms.js';
import { shutGate, timesWritten } from '../support/gates.js';
import {
  expectUndisturbed,
  newTrial,
  ONE_LANE,
  pausedHalfway,
  trialHeldIn,
  trialSite,
} from '../support/trial.js';
import { inPhase, upkeepOf, workflowOf } from '../support/workflows.js';
import { startAnswering } from './http.js';
import { proxyFor, useSharedServers } from './servers.js';

const servers = useSharedServers();

const strikes = async (site) =>
  (
    await site.sql(
      'select sum(deaths)::integer as deaths, sum(defects)::integer as defects from friendmap.setback',
    )
  )[0];

async function smallJob(site, account = undefined) {
  const id = await createJob(site, account ?? (await createAccount(site, { friends: 1 })), {
    file: tierFile(1),
  });
  await site.client.startImport(id);
  return endedJob(site, id);
}

describe.concurrent('a fault that stays', () => {
  test('a permission that Postgres denies ends the job with its own code', async (context) => {
    const site = await trialSite(context, servers.env, ONE_LANE);
    const role = site.name;
    await site.sql(`create role ${role} login; grant usage on schema friendmap to ${role};
      grant all on all tables in schema public, friendmap to ${role};
      grant all on all sequences in schema public, friendmap to ${role}; revoke update on line_user from ${role}`);
    await site.start('worker', {
      DATABASE_URL: Object.assign(new URL(site.env.DATABASE_URL), { username: role }).href,
    });
    const { id } = await newTrial(site);
    await site.client.startImport(id);
    await jobWhen(site, id, 'to say why', ({ stats }) => stats?.waiting?.reason === 'refused');
    // Most of the minute that a failover is given.
    await site.sql('update friendmap.setback set defects = 7');
    expect(await endedJob(site, id)).toMatchObject({
      status: 'failed',
      stats: {
        updated: 0,
        error: { code: 'database_denied', message: expect.stringContaining('line_user') },
      },
    });
  });

  test('a step that keeps dying ends its job, and frees the account', async (context) => {
    const site = await trialSite(context, servers.env);
    const first = await site.start('worker');
    const trial = await trialHeldIn(site, 'buildLookup');
    await first.stop('SIGKILL');
    const second = await site.start('worker');
    await trial.gate.reached();
    expect(await strikes(site)).toEqual({ deaths: 1, defects: 0 });
    expect((await jobRow(site, trial.id)).stats.waiting).toEqual({ reason: 'worker' });

    // Each death takes a heartbeat timeout to show, so the three in between are only noted.
    await site.sql('update friendmap.setback set deaths = 4');
    await second.stop('SIGKILL');
    await site.start('worker');
    expect(await endedJob(site, trial.id)).toMatchObject({
      status: 'failed',
      stats: { error: { code: 'worker_died' } },
    });
    await trial.gate.open();
    expect((await smallJob(site, trial.account)).status).toBe('success');
  });

  test('an outage counts neither as deaths nor as defects', async (context) => {
    const site = await trialSite(context, servers.env);
    const s3 = await proxyFor(context, site, 'AWS_ENDPOINT_URL_S3');
    const downloads = s3.trap('drop request', /^if-match:/im, { times: Number.POSITIVE_INFINITY });
    await site.sql(`create sequence tries;
      create function fail_once() returns trigger language plpgsql as
        $$ begin perform 1 / (nextval('tries') - 1); return new; end $$;
      create trigger fail_once before insert on friendmap.staging for each row execute function fail_once()`);
    const worker = await site.start('worker', s3.env);
    const trial = await newTrial(site);
    await site.client.startImport(trial.id);
    await worker.logged('"step":"buildLookup","attempt":4');
    expect((await jobRow(site, trial.id)).stats.waiting).toEqual({ reason: 'storage' });
    expect(await strikes(site)).toEqual({ deaths: 0, defects: 0 });

    downloads.release();
    await expectUndisturbed(site, trial);
    expect(worker.stderr).toContain('Postgres 22012');
  });

  test('a cancel ends a job whose chunk hangs while storage is down, and the log follows', async (context) => {
    const site = await trialSite(context, servers.env, ONE_LANE);
    const s3 = await proxyFor(context, site, 'AWS_ENDPOINT_URL_S3');
    await site.start('worker', s3.env);
    const trial = await trialHeldIn(site, 'processChunks');
    s3.down();
    await trial.handle.cancel();
    const { status, stats } = await endedJob(site, trial.id);
    expect([status, stats.cancelled, stats.errorLogFault.code]).toEqual(['partial', true, 'log_delayed']);
    expect(await timesWritten(site, trial.account)).toEqual({ 1: stats.updated });

    s3.up();
    await upkeepOf(site).trigger('ALLOW_ALL');
    const later = await jobWhen(site, trial.id, 'to get its log', (job) => job.stats.error_log_path);
    expect(later.stats.errorLogFault).toBeUndefined();
    expect(await errorLog(site, later.error_log_path)).toHaveLength(stats.noMatch + stats.errors);
  });

  test('Temporal loses the Schedule and the workflows, and the jobs go on', async (context) => {
    const site = await trialSite(context, servers.env);
    await site.start('worker');
    const trial = await pausedHalfway(site);
    await upkeepOf(site).delete();
    await workflowOf(site, trial.handle).terminate();
    await until('a new workflow', () => trial.handle.runningSince(), { everyMs: 500 });
    await trial.handle.resume();
    await expectUndisturbed(site, trial);
  });

  test("with every long step's slot taken, a job is still paused and cancelled", async (context) => {
    const site = await trialSite(context, servers.env, { WORKER_SLOTS: '1' });
    await site.start('worker');
    const held = await trialHeldIn(site, 'buildLookup');
    const { id, handle } = await newTrial(site);
    await site.client.startImport(id);
    await inPhase(handle, 'reading');
    await handle.pause();
    await inPhase(handle, 'paused');
    await handle.cancel();
    expect(await endedJob(site, id)).toMatchObject({ status: 'failed', stats: { cancelled: true } });
    expect(await held.handle.progress()).toMatchObject({ phase: 'reading' });
  });

  test('stuck dry runs of one account, and friend imports of many while LINE hangs, leave a slot', async (context) => {
    const line = await startAnswering(context, { hang: true });
    const site = await trialSite(context, servers.env, { WORKER_SLOTS: '4', LINE_API_URL: line.url });
    await site.start('worker');
    const greedy = await createAccount(site, { friends: 1 });
    const gate = await shutGate(site, greedy, 'buildLookup');
    for (let n = 1; n <= 4; n++) {
      await site.client.startDryRun(await createJob(site, greedy, { file: tierFile(1) }));
      const account = await createAccount(site, { token: 'token' });
      await site.client.startFriendImport(await createFriendImport(site, account, userId(n)));
    }
    await gate.reached();
    const turnedAway = `select distinct kind from friendmap.setback join friendmap.run on id = run_id where reason = 'busy'`;
    await until(
      'the share of friend imports to be used up',
      async () => line.asked.length >= 2 && (await site.sql(turnedAway)).length === 1,
    );
    expect((await smallJob(site)).status).toBe('success');
  });
});
