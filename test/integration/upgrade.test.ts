// What an earlier release leaves in Postgres, storage and Temporal carries on under this build.
// Each result is compared with that of a twin, which the earlier release took to its end itself.
import { stringify } from 'csv-stringify/sync';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { Friendmap, until } from '../../dev/site/processes.js';
import { Site } from '../../dev/site/site.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  endedFriendImport,
  endedJob,
  errorLog,
  friendsOf,
  holdFriend,
  jobRow,
  jobWhen,
  phone,
  runJob,
  userId,
  valuesOfFriends,
} from '../support/cms.js';
import { buildRelease, RELEASES } from '../support/releases.js';
import { useLine } from '../support/stand-ins.js';
import { workflowOf } from '../support/workflows.js';

const line = useLine();

const NUMBERS = Array.from({ length: 72 }, (_, index) => index + 1);
const ATTRIBUTES = { tier: 'string', city: 'string', total: 'number', joined: 'date' };
const FRIENDS = NUMBERS.map((n) => ({ mobile_no: phone(n), custom_attribute: { tier: 'Old' } }));

/** Friend n gets rows of kind n % 9, so each half of a job has every kind. */
const ROWS = {
  showsHabits: (n) => `${phone(n)},03/25/2024,"12,5",Gold,${n}@example.com`,
  twoWayDate: (n) => `${phone(n)},03/04/2024,7,Silver,`,
  badEmail: (n) => `${phone(n)},03/04/2024,8,Gold,no address`,
  twoWayNumber: (n) => `${phone(n)},,"1,234",Gold,`,
  short: (n) => `${phone(n)},some day`,
  shifted: (n) => `${phone(n)},05/06/2024,9,Gold, plus,${n}@example.com`,
  repeated: (n) => [1, n % 2, n % 2].map((total) => `${phone(n)},,${total},Tier ${total},`).join('\n'),
  stranger: (n) => `${phone(1000 + n)},,1,Gold,`,
  clears: (n) => `${phone(n)},,,,`,
};
const KINDS = Object.keys(ROWS);
const kindOf = (n) => KINDS[n % KINDS.length];

const FIRST = {
  file: `Phone,Joined,Total,Tier,Email\n${NUMBERS.map((n) => `${ROWS[kindOf(n)](n)}\n`).join('')}`,
  map: {
    Joined: 'custom.joined',
    Total: 'custom.total',
    Tier: { target: 'custom.tier', mode: 'replace' },
    Email: 'email',
  },
};
const CITIES = [
  'Phone,City,Total',
  ...NUMBERS.map((n) => `${phone(n)},Nan,${n % 4 === 0 ? 100 : ''}`),
  ...NUMBERS.slice(0, 5).map((n) => `${phone(n)},Loei,`),
  `${phone(2000)},Trat,\n`,
].join('\n');
/** It overwrites some of the first job's totals, so the order of the two shows. Friend 9 has a good and a bad row. */
const SECOND = {
  file: `${CITIES}${phone(9)},Nan,many\n`,
  map: { City: 'custom.city', Total: 'custom.total' },
};
const CHECKED = { ...SECOND, file: CITIES.replaceAll(',', ':') };
const CHECKED_OPTIONS = { delimiter: ':', duplicates: 'reject' };

const IDS = [...NUMBERS.slice(0, 40).map((n) => (n % 7 === 0 ? `U${n}` : userId(n))), userId(30)];
const FIRST_UNANSWERED_ID = userId(20);

/** Mends the bad emails, the short rows and every other shifted row. The rest must be skipped again. */
function corrected(log) {
  const rows = log.map((row) => {
    const mendsShift = row.import_reason === 'malformed_row' && Number(row.Phone) % 2 === 0;
    return {
      ...row,
      Joined: row.Joined.replace('some day', '07/08/2024'),
      Email: mendsShift ? '' : row.Email.replace('no address', 'mended@example.com'),
    };
  });
  return { ...FIRST, file: stringify(rows, { header: true, bom: true }) };
}

describe.each(RELEASES)('after an upgrade from $version', (release) => {
  let site: Site;
  const twin = {};
  const left = {};

  const newAccount = () => createAccount(site, { friends: FRIENDS, attributes: ATTRIBUTES });
  const logOf = (job) => errorLog(site, job.stats.error_log_path);
  const unfinishedRun = async (kind, id) => {
    const text = `select * from friendmap.run where kind = $1 and job_id = $2 and state = 'open'`;
    return (await site.sql(text, [kind, id]))[0];
  };

  /** All that releases must agree on. A message's words, the mark of a surplus cell and further counts may differ. */
  async function outcomeOf(job) {
    const { total, processed, updated, unchanged, merged, noMatch, errors, reasons, error } = job.stats;
    const log = (await logOf(job)).map(({ import_message, import_notes, ...row }) =>
      JSON.stringify(row).replace(/\[.+?\]/g, '[mark]'),
    );
    const stats = { total, processed, updated, unchanged, merged, noMatch, errors, reasons, error };
    return { status: job.status, stats, log };
  }

  async function pause(kind, id) {
    await workflowOf(site, site.client.handle({ kind, id })).signal('pause');
    await until(`${kind} ${id} to pause`, async () => (await unfinishedRun(kind, id)).paused);
  }

  async function startFriendImport(token, statusFor) {
    line.channel(token, statusFor);
    const account = await createAccount(site, { friends: 3, attributes: ATTRIBUTES, token });
    const id = await createFriendImport(site, account, IDS.join('\n'));
    await site.publish({ lineUserImportId: id });
    return { id, account };
  }
  const answerOfLine = (id) => (id.endsWith('5') ? 404 : 200);

  async function friendOutcomeOf({ id, account }) {
    const { status, summary_stats, total_processed, process_attempt } = await endedFriendImport(site, id);
    const details = await site.sql(
      `select line_user_id, status, line_user_profile from line_user_import_detail
       where import_id = $1 order by 1, 2`,
      [id],
    );
    const friends = (await valuesOfFriends(site, account)).sort((a, b) => a.user_id.localeCompare(b.user_id));
    return { status, summary_stats, total_processed, process_attempt, details, friends };
  }

  async function runTwins() {
    const account = await newAccount();
    const first = await runJob(site, account, FIRST);
    twin.first = await outcomeOf(first);
    twin.second = await outcomeOf(await runJob(site, account, SECOND));
    twin.afterBoth = await valuesOfFriends(site, account);
    twin.log = await outcomeOf(await runJob(site, account, corrected(await logOf(first))));
    twin.afterLog = await valuesOfFriends(site, account);

    const other = await newAccount();
    twin.checked = await outcomeOf(await runJob(site, other, { ...CHECKED, options: CHECKED_OPTIONS }));
    twin.afterChecked = await valuesOfFriends(site, other);
    twin.friendImport = await friendOutcomeOf(await startFriendImport('twin', answerOfLine));
  }

  async function leaveFinishedJobs() {
    const account = await newAccount();
    const before = await valuesOfFriends(site, account);
    const first = await runJob(site, account, FIRST);
    left.finished = { account, before, first, second: await runJob(site, account, SECOND) };
  }

  async function leaveJobToAskAbout() {
    const account = await newAccount();
    left.askedAbout = { account, job: await runJob(site, account, FIRST) };
  }

  async function leavePausedJobAndNext() {
    const account = await newAccount();
    const [first, second] = [await createJob(site, account, FIRST), await createJob(site, account, SECOND)];
    // Chunks take the friends by the remainder of their id over 8, so this one is halfway.
    const halfway = account.friendIds.find((id, index) => id % 8 === 5 && kindOf(index + 1) === 'clears');
    const release = await holdFriend(site, halfway);
    await site.publish({ importMappingJobId: first });
    await jobWhen(site, first, 'to be half done', ({ stats }) => stats?.processed >= 32);
    await pause('import', first).finally(release);
    await site.publish({ importMappingJobId: second });
    await until('the next job to wait', () => unfinishedRun('import', second));

    const stored = await site.sql('select unnest(lines) as line from friendmap.skipped where run_id = $1', [
      (await unfinishedRun('import', first)).id,
    ]);
    left.paused = { account, first, second, skipped: stored.map(({ line }) => line) };
  }

  async function leaveCheckedJob() {
    const account = await newAccount();
    const id = await createJob(site, account, CHECKED);
    await site.publish({ importMappingJobId: id, options: { ...CHECKED_OPTIONS, dryRun: true } });
    await jobWhen(site, id, 'to be checked', (job) => job.validation);
    left.checked = { id, account };
  }

  async function leavePausedFriendImport() {
    let isDown = false;
    left.friendImport = await startFriendImport('paused', (id) => {
      isDown ||= id === FIRST_UNANSWERED_ID;
      return isDown ? 503 : answerOfLine(id);
    });
    await until('LINE to go down', () => isDown);
    await pause('friend_import', left.friendImport.id);
    line.channel('paused', answerOfLine);
  }

  beforeAll(async () => {
    const cli = await buildRelease(release);
    const settings = { CHUNK_SIZE: '8', IMPORT_LANES: '1', LINE_API_URL: await line.url };
    site = await Site.create(inject('servers'), settings, { migrate: false });
    function earlier(...args) {
      const friendmap = new Friendmap(args, site.env, cli);
      site.processes.push(friendmap);
      return friendmap;
    }

    const migration = earlier('migrate', '--cms');
    expect(await migration.exited, migration.stderr).toBe(0);
    const [worker, bridge] = [earlier('worker'), earlier('bridge')];
    await Promise.all([worker.logged('Worker ready'), bridge.logged('Consuming')]);
    await Promise.all([
      runTwins(),
      leaveFinishedJobs(),
      leaveJobToAskAbout(),
      leavePausedJobAndNext(),
      leaveCheckedJob(),
      leavePausedFriendImport(),
    ]);

    // The manual's steps: migrate, then replace the processes.
    const upgrade = await site.run(['migrate']);
    expect(upgrade.status, upgrade.stderr).toBe(0);
    left.duringDeploy = await runJob(site, await newAccount(), FIRST);
    expect(await Promise.all([worker.stop('SIGTERM'), bridge.stop('SIGTERM')])).toEqual([0, 0]);
    await Promise.all([site.start('worker'), site.start('bridge')]);
  }, 300_000);
  afterAll(() => site?.close());

  async function expectLogToImport(account, job) {
    const again = await runJob(site, account, corrected(await logOf(job)));
    const friends = await valuesOfFriends(site, account);
    const friendWith = (kind) => friends[NUMBERS.findLastIndex((n) => kindOf(n) === kind)].custom_attribute;
    expect(friendWith('badEmail')).toMatchObject({ joined: '2024-03-04', tier: 'Gold' });
    expect(friendWith('short')).toMatchObject({ joined: '2024-07-08', tier: 'Old' });
    expect(again.stats.reasons).toEqual([
      { reason: 'ambiguous_number', count: 8 },
      { reason: 'no_match', count: 8 },
      { reason: 'malformed_row', count: 4 },
    ]);
    expect(await outcomeOf(again)).toEqual(twin.log);
    expect(friends).toEqual(twin.afterLog);
    return again;
  }

  test("the earlier release's worker goes on working between the migration and its replacement", async () => {
    expect(await outcomeOf(left.duringDeploy)).toEqual(twin.first);
  });

  test("a finished job's log imports by its notes, and undo gives back the first values", async () => {
    const { account, before, first, second } = left.finished;
    const log = (await site.getFile(first.stats.error_log_path)).toString();
    for (const note of release.notes) expect(log).toContain(note);
    const again = await expectLogToImport(account, first);

    for (const { id } of [again, second, first]) {
      expect(await (await site.client.startUndo(id)).wait()).toMatchObject({ ending: 'finished' });
      expect((await jobRow(site, id)).stats.undo).toMatchObject({ kept: 0 });
    }
    expect(await valuesOfFriends(site, account)).toEqual(before);
  });

  test('a paused job and the one behind it end as they would have, and the half-old log imports', async () => {
    const { account, first, second, skipped } = left.paused;
    for (const note of release.notes) expect(skipped.join('')).toContain(note);
    expect(skipped.length).toBeLessThan(twin.first.log.length - KINDS.length);
    expect(twin.first.stats.merged).toBeGreaterThan(0);
    expect(await unfinishedRun('import', first)).toMatchObject({ paused: true });

    await site.client.handle({ kind: 'import', id: first }).resume();
    const resumed = await endedJob(site, first);
    expect(await outcomeOf(resumed)).toEqual(twin.first);
    expect(await outcomeOf(await endedJob(site, second))).toEqual(twin.second);
    expect(await valuesOfFriends(site, account)).toEqual(twin.afterBoth);
    await expectLogToImport(account, resumed);
  });

  test("a finished job's changes and a friend's history open, and a person in it can be forgotten", async () => {
    const { account, job } = left.askedAbout;
    const ask = async (...args) => JSON.parse((await site.run([...args, '--json'])).stdout);
    const about = (n) => ['--account', String(account.id), '--key', `mobile_no=${phone(n)}`];
    const [changed, skipped] = ['twoWayDate', 'badEmail'].map((kind) => KINDS.indexOf(kind));
    const cells = [
      { target: 'custom.joined', from: null, to: '2024-03-04' },
      { target: 'custom.total', from: null, to: 7 },
      { target: 'custom.tier', from: 'Old', to: 'Silver' },
    ];
    const friend = account.friendIds[changed - 1];
    const [changes, log] = [await ask('changes', String(job.id)), await logOf(job)];
    expect(changes.filter((change) => change.friend === friend)).toMatchObject(cells);
    expect(await ask('history', ...about(changed))).toMatchObject(
      cells.map((cell) => ({ ...cell, job: job.id, by: null })),
    );

    expect((await ask('forget', ...about(changed))).removed).toMatchObject({ changes: 3, logRows: 0 });
    expect((await ask('forget', ...about(skipped))).removed).toMatchObject({ changes: 0, logRows: 1 });
    expect(await logOf(job)).toEqual(log.filter((row) => row.Phone !== phone(skipped)));
    expect(await ask('changes', String(job.id))).toEqual(
      changes.filter((change) => change.friend !== friend),
    );
    await (await site.client.startUndo(job.id)).wait();
    const tiers = (await valuesOfFriends(site, account)).map(({ custom_attribute }) => custom_attribute.tier);
    expect(tiers).toEqual(NUMBERS.map((n) => (n === changed ? 'Silver' : 'Old')));
  });

  test('a checked job starts with the options of its check', async () => {
    const { id, account } = left.checked;
    const { stderr } = await site.run(['start', String(id)]);
    expect((await jobRow(site, id)).status, stderr).toBe('partial');
    expect(await outcomeOf(await jobRow(site, id))).toEqual(twin.checked);
    expect(await valuesOfFriends(site, account)).toEqual(twin.afterChecked);
  });

  test('a paused friend import ends as it would have', async () => {
    const { id, account } = left.friendImport;
    const added = (await friendsOf(site, account)).length - 3;
    expect(added).toBeGreaterThan(0);
    expect(added).toBeLessThan(twin.friendImport.summary_stats.insert);

    await site.client.handle({ kind: 'friend_import', id }).resume();
    expect(await friendOutcomeOf(left.friendImport)).toEqual(twin.friendImport);
  });
});
