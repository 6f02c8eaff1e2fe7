// The job that every fault is tried on, and what it must come to whatever happens.
import { expect } from 'vitest';
import { until } from '../../dev/site/processes.js';
import {
  automationsFired,
  createAccount,
  createFriendImport,
  createJob,
  endedFriendImport,
  endedJob,
  holdFriend,
  jobRow,
  jobWhen,
  migratedSite,
  phone,
  userId,
  valuesOfFriends,
} from './cms.js';
import { installGates, shutGate, timesWritten } from './gates.js';
import { inPhase, workflowOf } from './workflows.js';

const NUMBERS = Array.from({ length: 300 }, (_, index) => index + 1);
const MAP = { Tier: 'custom.tier', Email: 'email' };
export const COUNTS = {
  total: 335,
  processed: 335,
  updated: 258,
  unchanged: 30,
  merged: 15,
  noMatch: 20,
  errors: 12,
};
/** A friend in the middle, whom the file updates. */
export const MIDDLE = 151;

const FRIENDS = NUMBERS.map((n) => ({
  mobile_no: phone(n),
  ...(n % 10 === 0 && { email: `${n}@example.com`, custom_attribute: { tier: `Tier ${n}` } }),
  ...(n % 10 === 1 && { custom_attribute: { tier: 'Old', city: 'Nan' } }),
}));

const FILE = [
  'Phone,Tier,Email',
  ...NUMBERS.toReversed().flatMap((n) => [
    `${phone(n)},Tier ${n},${n % 25 === 3 ? 'no address' : `${n}@example.com`}`,
    ...(n % 15 === 0 ? [`${phone(1000 + n)},Nobody,`] : []),
  ]),
  ...NUMBERS.filter((n) => n % 20 === 7).map((n) => `${phone(n)},Later ${n},`),
].join('\n');

/** A site for one test, with gates and the audit. Its jobs have many chunks, and its workers room for them all. */
export async function trialSite({ onTestFinished }, servers, settings = {}) {
  const site = await migratedSite(servers, {
    CHUNK_SIZE: '20',
    IMPORT_LANES: '2',
    WORKER_SLOTS: '24',
    // The trial's file gives some friends a second, different value.
    DUPLICATES: 'merge',
    ...settings,
  });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail')
      for (const { stderr } of site.processes) console.log(stderr.slice(-3000));
    await site.close();
  }, 60_000);
  await installGates(site);
  return site;
}

/** The job, in a new account, not started yet. */
export async function newTrial(site, account = undefined) {
  account ??= await createAccount(site, { friends: FRIENDS });
  const id = await createJob(site, account, { file: FILE, map: MAP });
  return { id, account, handle: site.client.handle({ kind: 'import', id }) };
}

export async function expectInStep(site, { handle }, step) {
  const { pendingActivities } = (await workflowOf(site, handle).describe()).raw;
  expect(pendingActivities.map(({ activityType }) => activityType.name)).toContain(step);
}

/** Starts the job and stops it inside `step`: in processChunks, with some chunks committed and one half written. */
export async function trialHeldIn(site, step, start = (id) => site.client.startImport(id)) {
  const trial = await newTrial(site);
  const gate = await shutGate(site, trial.account, step === 'processChunks' ? userId(MIDDLE) : step);
  await start(trial.id);
  await gate.reached();
  if (step === 'processChunks')
    await until('the job to write', async () => (await timesWritten(site, trial.account))[1]);
  await expectInStep(site, trial, step);
  return { ...trial, gate, verify: () => expectUndisturbed(site, trial) };
}

/** Starts the job while the CMS holds one of its friends, so that it processes until `release` is called. */
export async function stuckHalfway(site) {
  const trial = await newTrial(site);
  const release = await holdFriend(site, trial.account.friendIds[MIDDLE - 1]);
  await site.client.startImport(trial.id);
  await jobWhen(site, trial.id, 'to write', ({ stats }) => stats?.updated > 0 && stats.noMatch > 0);
  return { ...trial, release };
}

export async function pausedHalfway(site) {
  const { release, ...trial } = await stuckHalfway(site);
  await trial.handle.pause();
  await inPhase(trial.handle, 'paused').finally(release);
  return trial;
}

export async function outcomeOf(site, { id, account, handle }) {
  const { status, stats } = await endedJob(site, id, { seconds: 150, everyMs: 200 });
  const { error_log_path, ...counts } = stats;
  return {
    status,
    counts,
    ending: (await handle.wait()).ending,
    log: error_log_path && (await site.getFile(error_log_path)).toString('latin1'),
    friends: await valuesOfFriends(site, account),
    written: await timesWritten(site, account),
    automations: await automationsFired(site, account),
  };
}

let undisturbed = null;

/** What the job comes to when it is left in peace. Runs once for each test file, and needs a worker then. */
export function undisturbedOutcome(site) {
  async function run() {
    const trial = await newTrial(site);
    await site.client.startImport(trial.id);
    const outcome = await outcomeOf(site, trial);
    expect(outcome).toMatchObject({ status: 'partial', counts: COUNTS, ending: 'finished', automations: 0 });
    expect(outcome.written).toEqual({ 1: COUNTS.updated });
    return outcome;
  }
  undisturbed ??= run();
  return undisturbed;
}

export async function expectUndisturbed(site, trial) {
  expect(await outcomeOf(site, trial)).toEqual(await undisturbedOutcome(site));
  await expectNothingStaged(site, trial.account);
}

export async function expectNothingStaged(site, account) {
  const staged = await site.sql(
    `select chunk from friendmap.page join friendmap.run on run.id = run_id
     where account_id = $1 and state = 'finished'`,
    [account.id],
  );
  expect(staged).toEqual([]);
}

/** Runs the job, and stops its undo halfway. */
async function heldUndo(site) {
  const { id, account } = await newTrial(site);
  const before = await valuesOfFriends(site, account);
  await (await site.client.startImport(id)).wait();
  const gate = await shutGate(site, account, userId(MIDDLE));
  const handle = await site.client.startUndo(id);
  await gate.reached();
  await until('the undo to write', async () => (await timesWritten(site, account))[2]);
  await expectInStep(site, { handle }, 'undoChunks');
  async function verify() {
    expect((await handle.wait()).ending).toBe('finished');
    expect((await jobRow(site, id)).stats.undo).toEqual({ restored: 2 * COUNTS.updated, kept: 0 });
    expect(await valuesOfFriends(site, account)).toEqual(before);
    expect(await timesWritten(site, account)).toEqual({ 2: COUNTS.updated });
    expect(await automationsFired(site, account)).toBe(0);
  }
  return { handle, gate, verify };
}

/** 300 ids, of which ten are friends already; then one of them again, and a cell that is no id. */
export async function newFriendImport(site, { token = null } = {}) {
  const account = await createAccount(site, { friends: 10, token });
  const id = await createFriendImport(
    site,
    account,
    [...NUMBERS.map(userId), userId(20), 'no id'].join('\n'),
  );
  const handle = site.client.handle({ kind: 'friend_import', id });
  async function verify() {
    const statuses = { insert: 290, exist: 11, error_format: 1 };
    expect(await endedFriendImport(site, id)).toMatchObject({
      status: 'completed',
      total_processed: 302,
      summary_stats: { total: 302, undefined: 0, ...statuses },
    });
    const details = await site.sql(
      'select status, count(*)::integer from line_user_import_detail where import_id = $1 group by status',
      [id],
    );
    expect(Object.fromEntries(details.map(({ status, count }) => [status, count]))).toEqual(statuses);
    expect(await timesWritten(site, account)).toEqual({ 1: 290 });
    expect(await automationsFired(site, account)).toBe(0);
    await expectNothingStaged(site, account);
  }
  return { id, account, handle, verify };
}

export async function heldFriendImport(site, options = {}) {
  const trial = await newFriendImport(site, options);
  const gate = await shutGate(site, trial.account, userId(MIDDLE));
  await site.client.startFriendImport(trial.id);
  await gate.reached();
  await until('the import to add friends', async () => (await timesWritten(site, trial.account))[1]);
  await expectInStep(site, trial, 'addFriends');
  return { ...trial, gate };
}

/** Every held lane heartbeats, and a Temporal dev server on a small machine can take only so many. */
export const ONE_LANE = { IMPORT_LANES: '1' };

/** A job in each of the five steps, an undo and a friend import, so that one fault strikes them all. */
export async function workInEveryStep(site) {
  const steps = ['loadJob', 'buildLookup', 'processChunks', 'uploadErrorLog', 'finalizeJob'];
  const held = await Promise.all([
    ...steps.map((step) => trialHeldIn(site, step)),
    heldUndo(site),
    heldFriendImport(site),
  ]);
  const forAll = (act) => () => Promise.all(held.map(act));
  return {
    handles: held.map(({ handle }) => handle),
    shut: forAll(({ gate }) => gate.shut()),
    reached: forAll(({ gate }) => gate.reached()),
    open: forAll(({ gate }) => gate.open()),
    verify: forAll(({ verify }) => verify()),
  };
}

/** Wakes a frozen worker, and lets it do all that it still means to. */
export async function wakeAndDrain(worker) {
  const logged = worker.stderr.length;
  worker.process.kill('SIGCONT');
  await until('the worker to wake', () => worker.stderr.length > logged);
  expect(await worker.stop('SIGTERM')).toBe(0);
}
