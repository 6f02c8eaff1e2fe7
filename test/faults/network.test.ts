import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test, vi } from 'vitest';
import { FolderStorage } from '../../storage/folder.js';
import { S3Storage } from '../../storage/s3.js';
import { endedJob, jobRow } from '../support/cms.js';
import {
  expectInStep,
  expectUndisturbed,
  newFriendImport,
  newTrial,
  trialHeldIn,
  trialSite,
  undisturbedOutcome,
} from '../support/trial.js';
import { inPhase, workflowOf } from '../support/workflows.js';
import { proxyFor, useSharedServers } from './servers.js';

const servers = useSharedServers();

const COMMIT = /commit\0$/;

describe.concurrent('connections and files', () => {
  test('each step loses the reply to a commit, and the connection drops in the middle of a COPY', async (context) => {
    const site = await trialSite(context, servers.env);
    const postgres = await proxyFor(context, site, 'DATABASE_URL');
    await site.start('worker', postgres.env);
    await undisturbedOutcome(site);

    const statements = [
      /insert into friendmap\.run /,
      /insert into friendmap\.staging/,
      /insert into friendmap\.tally/,
      /state = 'closed'/,
      /set state = 'finished'/,
    ];
    const setTraps = () => [
      ...statements.map((after) => postgres.trap('drop reply', COMMIT, { after })),
      postgres.trap('drop request', /^d/, { after: /copy .* from stdin/ }),
    ];
    const [trial, friends] = [await newTrial(site), await newFriendImport(site)];
    const traps = setTraps();
    await site.client.startImport(trial.id);
    await expectUndisturbed(site, trial);
    for (const trap of traps) await trap.sprung();

    const moreTraps = setTraps();
    await site.client.startFriendImport(friends.id);
    await friends.verify();
    for (const trap of moreTraps) await trap.sprung();
  });

  test("one download stalls halfway, another gets no answer, and nor does an error log's upload", async (context) => {
    const site = await trialSite(context, servers.env);
    const s3 = await proxyFor(context, site, 'AWS_ENDPOINT_URL_S3');
    await site.start('worker', s3.env);
    async function stall(fault, method, header, step) {
      const trial = await newTrial(site);
      const trap = s3.trap(fault, new RegExp(`^${method} \\S+${trial.account.hash}.*${header}`, 'is'));
      await site.client.startImport(trial.id);
      await trap.sprung();
      await expectInStep(site, trial, step);
      await expectUndisturbed(site, trial);
    }
    await Promise.all([
      stall('stall reply', 'GET', 'if-match:', 'buildLookup'),
      stall('hold request', 'GET', 'if-match:', 'buildLookup'),
      stall('hold request', 'PUT', 'text/csv', 'uploadErrorLog'),
    ]);
  });

  test('a large upload whose last answer stalls halfway fails, so that it can be tried again', {
    timeout: 120_000,
  }, async (context) => {
    const s3 = await proxyFor(context, servers, 'AWS_ENDPOINT_URL_S3');
    for (const [name, value] of Object.entries({ ...servers.env, ...s3.env })) vi.stubEnv(name, value);
    context.onTestFinished(() => void vi.unstubAllEnvs());
    const storage = new S3Storage(servers.env.S3_BUCKET, { pathStyle: true });
    const write = () => storage.write('large.csv', Readable.from([Buffer.alloc(6 << 20)]));

    const trap = s3.trap('stall reply', /^POST \S+uploadId=/);
    await expect(write()).rejects.toThrow();
    await trap.sprung();
    await write();
    expect((await storage.stat('large.csv')).size).toBe(6 << 20);
  });

  test('a file that is replaced after it was read changes nothing; before, it fails the job unwritten', async (context) => {
    const site = await trialSite(context, servers.env);
    const worker = await site.start('worker');
    const read = await trialHeldIn(site, 'processChunks');
    const unread = await newTrial(site, read.account);
    await site.client.startImport(unread.id);
    await inPhase(unread.handle, 'waiting');
    for (const { id } of [read, unread]) {
      await site.putFile((await jobRow(site, id)).file_path, 'Phone,Tier,Email\n0800000001,Replaced,\n');
    }

    // A new workflow and a new worker go through every step again.
    await workflowOf(site, read.handle).terminate();
    await worker.stop('SIGKILL');
    await read.gate.open();
    await site.start('worker');
    await site.client.startImport(read.id);
    expect(await endedJob(site, unread.id)).toMatchObject({
      status: 'failed',
      stats: { processed: 0, error: { code: 'file_not_found', message: expect.stringMatching(/replaced/) } },
    });
    await read.verify();
  });
});

test('a file in a folder that is overwritten while it is read is refused', async ({ onTestFinished }) => {
  const folder = await mkdtemp(join(tmpdir(), 'friendmap-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const storage = new FolderStorage(folder);
  await writeFile(join(folder, 'file.csv'), Buffer.alloc(1 << 20, 'a'));
  const stream = await storage.read('file.csv', await storage.stat('file.csv'));
  await once(stream, 'readable');
  await writeFile(join(folder, 'file.csv'), Buffer.alloc(2 << 20, 'b'));
  await expect(stream.toArray()).rejects.toMatchObject({ code: 'file_not_found' });
});
