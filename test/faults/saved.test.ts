// Watching a folder on disk, with workers that die.

import { mkdir, readdir, rename, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { createAccount, friendsOf, jobRow, useSite } from '../support/cms.js';
import { useFolder } from '../support/operator.js';
import { FEED_FRIENDS, FEED_MAP, feedFile, filesWhen, sweep } from '../support/saved.js';

const root = useFolder('watched');
const site = useSite([], () => ({ S3_BUCKET: undefined, STORAGE_DIR: root.path }));

async function watchingShop() {
  const account = await createAccount(site, { friends: FEED_FRIENDS });
  const [id, first] = [String(account.id), join(root.path, 'first.csv')];
  await writeFile(first, feedFile());
  const maps = Object.entries(FEED_MAP).flatMap((pair) => ['--map', pair.join('=')]);
  const { stdout } = await site.run([
    'import',
    first,
    '--account',
    id,
    '--key',
    'Phone=mobile_no',
    ...maps,
    '--json',
  ]);
  await site.run(['save', 'ทุกคืน', '--from', String(JSON.parse(stdout).id)]);
  const { folder } = JSON.parse((await site.run(['watch', 'ทุกคืน', '--account', id, '--json'])).stdout);
  return { ...account, folder: join(root.path, folder, '.') };
}

async function put(path, file, minutesAgo) {
  await writeFile(path, file);
  const time = new Date(Date.now() - minutesAgo * 60_000);
  await utimes(path, time, time);
}

test('each whole file becomes one job, oldest first, through a worker’s death and another folder’s refusal', async () => {
  // No call can age a file's ctime, so these lie elsewhere until they are quiet, and then move in with their folder.
  const sent = join(root.path, 'sent');
  await mkdir(sent);
  await put(join(sent, 'b.csv'), feedFile({ tier: 1 }), 9);
  await put(join(sent, 'a.csv'), feedFile({ tier: 2 }), 8);
  await put(Buffer.from([...Buffer.from(`${sent}/`), 0xc1, 0xd2]), feedFile({ tier: 3 }), 7);
  const quiet = sleep(31_000);
  const worker = await site.start('worker');
  const [linked, shop] = [await watchingShop(), await watchingShop()];
  await rm(linked.folder, { recursive: true });
  await symlink(shop.folder, linked.folder);

  // The first job cannot be made, so the worker dies between a file's copy and its job.
  await quiet;
  const cms = await site.pool.connect();
  await cms.query('begin; lock table import_mapping_job in share mode');
  await put(join(sent, 'being-written.csv'), feedFile({ rows: 3 }), 10);
  await rename(sent, shop.folder);
  await sweep(site);
  await rm(join(shop.folder, 'being-written.csv'));
  const blocked = `select from pg_stat_activity
                   where datname = current_database() and wait_event_type = 'Lock' and query like 'insert into%import_mapping_job%'`;
  await until('the job to be blocked', async () => (await site.sql(blocked)).length > 0);
  await worker.stop();
  await cms.query('commit').finally(() => cms.release());
  await site.start('worker');

  const files = await filesWhen(site, shop, ['ended', 'ended', 'held']);
  expect(files.slice(0, 2).map(({ name }) => name)).toEqual(['b.csv', 'a.csv']);
  expect((await jobRow(site, files[2].job)).validation.held).toEqual([
    { guard: 'unreadable', message: expect.stringContaining('not in UTF-8') },
  ]);
  expect((await sweep(site)).arrived).toBe(0);
  const jobsOf = async ({ id }) =>
    (await site.sql('select from import_mapping_job where line_oa_id = $1', [id])).length;
  expect([await jobsOf(shop), await jobsOf(linked)]).toEqual([4, 1]);
  expect((await friendsOf(site, shop))[0].custom_attribute.tier).toBe('Tier 2');
  expect(await readdir(shop.folder)).toHaveLength(3);

  const shown = await site.run(['saved', 'ทุกคืน', '--account', String(linked.id)]);
  expect(shown.stdout).toContain('The last look failed: The watched folder lies behind a symbolic link');
  const { findings } = JSON.parse((await site.run(['doctor', '--json'])).stdout);
  expect(findings.filter(({ server }) => server === 'Watched folders')).toMatchObject([
    { level: 'failure', message: expect.stringContaining(`account ${linked.id}`) },
  ]);
}, 180_000);
