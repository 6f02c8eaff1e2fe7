// Imports, checks and friend imports.
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { until } from '../../../dev/site/processes.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  endedFriendImport,
  endedJob,
  errorLog,
  friendsOf,
  jobRow,
  jobWhen,
  phone,
  runJob,
  userId,
  valuesOfFriends,
} from '../../support/cms.js';
import { leavePausedJobAndNext, outcomeOf, pause } from './support.js';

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
/** It overwrites some of the first job's totals, so the order of the two shows. */
const SECOND = {
  file: CITIES,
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

export function jobs({ release, site, line, ask, beforeUpgrade, duringUpgrade }) {
  const twin = {};
  const left = {};

  const newAccount = () => createAccount(site, { friends: FRIENDS, attributes: ATTRIBUTES });
  const logOf = (job) => errorLog(site, job.stats.error_log_path);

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
    twin.first = await outcomeOf(site, first);
    twin.second = await outcomeOf(site, await runJob(site, account, SECOND));
    twin.afterBoth = await valuesOfFriends(site, account);
    twin.log = await outcomeOf(site, await runJob(site, account, corrected(await logOf(first))));
    twin.afterLog = await valuesOfFriends(site, account);

    const other = await newAccount();
    twin.checked = await outcomeOf(site, await runJob(site, other, { ...CHECKED, options: CHECKED_OPTIONS }));
    twin.afterChecked = await valuesOfFriends(site, other);
    twin.friendImport = await friendOutcomeOf(await startFriendImport('twin', answerOfLine));
  }

  async function leaveFinishedJobs() {
    const account = await newAccount();
    const before = await valuesOfFriends(site, account);
    const first = await runJob(site, account, FIRST);
    left.finished = { account, before, first, second: await runJob(site, account, SECOND) };
  }

  async function leaveConfirmedJob() {
    const account = await newAccount();
    const first = await runJob(site, account, FIRST);
    const same = {
      file: `Phone,Tier\n${phone(KINDS.indexOf('twoWayDate'))},Silver\n`,
      map: { Tier: 'custom.tier' },
    };
    left.confirmed = { first, later: await runJob(site, account, same) };
  }

  async function leaveJobToAskAbout() {
    const account = await newAccount();
    left.askedAbout = { account, job: await runJob(site, account, FIRST) };
  }

  async function leavePausedJobs() {
    const account = await newAccount();
    left.paused = { account, ...(await leavePausedJobAndNext(site, account, [FIRST, SECOND])) };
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
    await pause(site, 'friend_import', left.friendImport.id);
    line.channel('paused', answerOfLine);
  }

  beforeUpgrade(
    runTwins,
    leaveFinishedJobs,
    leaveConfirmedJob,
    leaveJobToAskAbout,
    leavePausedJobs,
    leaveCheckedJob,
    leavePausedFriendImport,
  );
  duringUpgrade(async () => {
    const account = await newAccount();
    const before = await valuesOfFriends(site, account);
    left.duringDeploy = { account, before, job: await runJob(site, account, FIRST) };
  });

  async function expectLogToImport(account, job) {
    const again = await runJob(site, account, corrected(await logOf(job)));
    const friends = await valuesOfFriends(site, account);
    const friendWith = (kind) => friends[NUMBERS.findLastIndex((n) => kindOf(n) === kind)].custom_attribute;
    expect(friendWith('badEmail')).toMatchObject({ joined: '2024-03-04', tier: 'Gold' });
    expect(friendWith('short')).toMatchObject({ joined: '2024-07-08', tier: 'Old' });
    expect(again.stats.reasons).toEqual(
      expect.arrayContaining([
        { reason: 'ambiguous_number', count: 8 },
        { reason: 'no_match', count: 8 },
        { reason: 'malformed_row', count: 4 },
      ]),
    );
    expect(await outcomeOf(site, again)).toEqual(twin.log);
    expect(friends).toEqual(twin.afterLog);
    return again;
  }

  test("the earlier release's worker goes on working between the migration and its replacement", async () => {
    const { account, before, job } = left.duringDeploy;
    expect(await outcomeOf(site, job)).toEqual(twin.first);
    await (await site.client.startUndo(job.id)).wait();
    expect(await valuesOfFriends(site, account)).toEqual(before);
  });

  test('a later job that only confirmed a value still stands in the way of an undo', async () => {
    const { first, later } = left.confirmed;
    expect(later.stats).toMatchObject({ updated: 0, unchanged: 1 });
    const { stdout } = await site.run(['undo', String(first.id), '--json']);
    expect(JSON.parse(stdout).error.code).toBe('later_job');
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
    const { account, first, second, skipped, friends } = left.paused;
    for (const note of release.notes) expect(skipped.join('')).toContain(note);
    expect(skipped.length).toBeLessThan(twin.first.log.length - KINDS.length);
    expect(twin.first.stats.merged).toBeGreaterThan(0);
    expect(await valuesOfFriends(site, account)).toEqual(friends);

    await site.client.handle({ kind: 'import', id: first }).resume();
    const resumed = await endedJob(site, first);
    expect(await outcomeOf(site, resumed)).toEqual(twin.first);
    expect(await outcomeOf(site, await endedJob(site, second))).toEqual(twin.second);
    expect(await valuesOfFriends(site, account)).toEqual(twin.afterBoth);
    await expectLogToImport(account, resumed);
  });

  test("a finished job's changes and a friend's history open, and a person in it can be forgotten", async () => {
    const { account, job } = left.askedAbout;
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
    expect(await logOf(job)).toMatchObject(log.filter((row) => row.Phone !== phone(skipped)));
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
    expect(await outcomeOf(site, await jobRow(site, id))).toEqual(twin.checked);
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
}
