import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../../../dev/site/processes.js';
import { attributesOf, createAccount, jobRow, phone, runJob } from '../../support/cms.js';
import { useFolder } from '../../support/operator.js';
import { FEED_FRIENDS, FEED_MAP, feedFile, sweep } from '../../support/saved.js';

const NUMBERS = Array.from({ length: FEED_FRIENDS }, (_, index) => index + 1);
const ADD_POINTS = { Points: { target: 'custom.points', mode: 'add' } };
/** Friend n gets n times `each`. */
const pointsFile = (each) => `Phone,Points\n${NUMBERS.map((n) => `${phone(n)},${n * each}\n`).join('')}`;
const guardsOf = ({ validation }) => validation.held?.map(({ guard }) => guard);

// Out here, so that it is there before the earlier release begins.
const local = useFolder('upgrade');

export function savedImports({ site, ask, askEarlier, beforeUpgrade }) {
  const left = {};

  const firstTier = async (account) => (await attributesOf(site, account))[0].tier;
  const filesOf = async (cli, account) => (await cli('saved', 'nightly', '--account', account.id)).files;

  async function savedAccount(job = { file: feedFile(), map: FEED_MAP }) {
    const account = await createAccount(site, { friends: FEED_FRIENDS });
    const { id } = await runJob(site, account, job);
    const { folder } = await askEarlier('save', 'nightly', '--from', id);
    return { ...account, folder };
  }

  async function send(cli, account, file) {
    const path = join(local.path, `${account.id}.csv`);
    await writeFile(path, file);
    return cli('import', path, '--account', account.id, '--saved', 'nightly');
  }

  /** Puts a file into the watched folder, and gives the saved import's files once it has gone in. */
  async function drop(cli, account, name, tier) {
    await site.putFile(account.folder + name, feedFile({ tier }));
    await sweep(site);
    await until(`${name} to be written`, async () => (await firstTier(account)) === `Tier ${tier}`);
    return until(`${name} to be imported`, async () => {
      const files = await filesOf(cli, account);
      return files[0].outcome === 'imported' && files;
    });
  }

  async function leaveImportThatAdds() {
    const account = await savedAccount({ file: pointsFile(1), map: ADD_POINTS });
    left.adding = { account, last: await send(askEarlier, account, pointsFile(10)) };
  }

  async function leaveFileAddedBefore() {
    const account = await savedAccount({ file: pointsFile(1), map: ADD_POINTS });
    left.addedBefore = { account, job: await send(askEarlier, account, pointsFile(1)) };
  }

  async function leaveWatchedFolder() {
    const account = await savedAccount();
    await site.putFile(`${account.folder}before the watch.csv`, feedFile({ tier: 9 }));
    await askEarlier('watch', 'nightly', '--account', account.id);
    await drop(askEarlier, account, 'monday.csv', 1);
    left.watched = account;
  }

  async function leaveHeldFile() {
    const account = await savedAccount();
    left.held = { account, job: await send(askEarlier, account, feedFile({ rows: 20, tier: 1 })) };
  }

  beforeUpgrade(leaveImportThatAdds, leaveFileAddedBefore, leaveWatchedFolder, leaveHeldFile);

  test('a saved import that adds holds its last file, adds the next once, and both can be undone', async () => {
    const { account, last } = left.adding;
    async function expectPoints(each) {
      const points = (await attributesOf(site, account)).map((attributes) => attributes.points);
      expect(points).toEqual(NUMBERS.map((n) => n * each));
    }
    expect(guardsOf(await send(ask, account, pointsFile(10)))).toContain('same_file');
    await expectPoints(11);
    const next = await send(ask, account, pointsFile(100));
    expect(next.status).toBe('success');
    await expectPoints(111);

    await (await site.client.startUndo(next.id)).wait();
    await expectPoints(11);
    await (await site.client.startUndo(last.id)).wait();
    await expectPoints(1);
  });

  test('a watched folder gives its new file, and no old one again', async () => {
    const files = await drop(ask, left.watched, 'tuesday.csv', 2);
    expect(files.map(({ fileName, outcome }) => `${fileName} ${outcome}`)).toEqual([
      'tuesday.csv imported',
      'monday.csv imported',
      'customers.csv imported',
    ]);
    expect(guardsOf(await send(ask, left.watched, feedFile({ tier: 9 })))).toEqual(['same_file']);
  });

  test('a file that was unreadable for being added before can be added again', async () => {
    const { account, job } = left.addedBefore;
    expect((await filesOf(ask, account))[0].guards).toEqual(['added_before', 'same_file']);
    expect((await ask('start', job.id, '--again')).status).toBe('success');
    expect((await attributesOf(site, account))[0].points).toBe(2);
  });

  test('a held file is still held, and can be released', async () => {
    const { account, job } = left.held;
    expect((await filesOf(ask, account))[0]).toMatchObject({
      jobId: job.id,
      outcome: 'held',
      guards: ['too_few_rows'],
    });
    expect([(await jobRow(site, job.id)).status, await firstTier(account)]).toEqual(['pending', 'Tier 0']);

    expect(await ask('start', job.id, '--by', 'Mali')).toMatchObject({
      status: 'success',
      stats: { total: 20, updated: 1 },
      saved: { releasedBy: 'Mali' },
    });
    expect(await firstTier(account)).toBe('Tier 1');
  });
}
