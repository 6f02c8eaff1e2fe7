// A run keeps what it began with, a dry run answers the latest question, and a start from a check runs that check.
import { describe, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import {
  createAccount,
  createJob,
  friendsOf,
  jobRow,
  jobWhen,
  phone,
  tierFile,
  useSite,
} from '../support/cms.js';
import { installGates, shutGate } from '../support/gates.js';
import { inPhase, workflowOf } from '../support/workflows.js';

const site = useSite(['worker'], { MESSAGE_LANGUAGE: 'th', DUPLICATES: 'merge' });

const TWO_ROWS = `Phone,Tier,City\n${phone(1)},Gold,Nan\n${phone(1)},Silver,Nan\n`;
const CITY = [{ csvColumn: 'City', target: 'custom.city' }];

let gates = null;

async function newJob(file = TWO_ROWS) {
  gates ??= installGates(site);
  await gates;
  const account = await createAccount(site, { friends: 1 });
  return { account, id: await createJob(site, account, { file }) };
}

const runsOf = (id, kind) =>
  site.sql('select *, id::integer from friendmap.run where job_id = $1 and kind = $2 order by 1', [id, kind]);
const mapCity = (id) =>
  site.sql('update import_mapping_job set mappings = $2 where id = $1', [id, JSON.stringify(CITY)]);

async function checked(id, options = {}) {
  await (await site.client.startDryRun(id, options)).wait();
  return (await runsOf(id, 'dry_run')).at(-1).id;
}

test('a run stores its spec, its resolved options and who asked; its undo speaks its language', async () => {
  const { id } = await newJob(tierFile(1));
  await (await site.client.startImport(id, { language: 'en' }, { requestedBy: 'mali@shop' })).wait();
  await (await site.client.startUndo(id, { requestedBy: 'nok@shop' })).wait();
  const { unique_key: uniqueKey, mappings } = await jobRow(site, id);
  const options = { language: 'en', duplicates: 'merge' };
  expect(await runsOf(id, 'import')).toMatchObject([
    { spec: { uniqueKey, mappings }, options, requested_by: 'mali@shop' },
  ]);
  expect(await runsOf(id, 'undo')).toMatchObject([{ options: { language: 'en' }, requested_by: 'nok@shop' }]);
  expect(site.processes.map(({ stderr }) => stderr).join()).not.toContain('@shop');
});

test('a stopped run keeps its fault as data, and its job gets only the words', async () => {
  const { id } = await newJob(`Phone,${'Rank'.repeat(2000)}\n1,2\n`);
  await (await site.client.startImport(id)).wait();
  const { error } = (await jobRow(site, id)).stats;
  expect(error).toEqual({ code: 'missing_column', message: expect.stringMatching(/คอลัมน์/) });
  expect(error.message.length).toBeLessThanOrEqual(1000);
  const fault = { code: expect.stringMatching(/^missing_column/) };
  expect(await runsOf(id, 'import')).toMatchObject([{ error: { ...error, fault } }]);
});

describe.concurrent('a dry run that is asked again', () => {
  async function pausedCheck() {
    const { id, account } = await newJob();
    const gate = await shutGate(site, account, 'buildLookup');
    const handle = await site.client.startDryRun(id);
    await gate.reached();
    await handle.pause();
    await inPhase(handle, 'paused');
    await gate.open();
    return { id, handle };
  }

  test('answers for changed mappings, though it was paused', async () => {
    const { id } = await pausedCheck();
    await mapCity(id);
    await (await site.client.startDryRun(id)).wait();
    expect(Object.keys((await jobRow(site, id)).validation.targets)).toEqual(['custom.city']);
  });

  test('answers for changed options, though it was nearly done', async () => {
    const { id, account } = await newJob(`${TWO_ROWS}${phone(2)},Nobody,\n`);
    const gate = await shutGate(site, account, 'uploadErrorLog');
    await site.client.startDryRun(id);
    await gate.reached();
    const handle = await site.client.startDryRun(id, { duplicates: 'reject' });
    await gate.open();
    expect(await handle.wait()).toMatchObject({ counts: { willUpdate: 0, errors: 2 } });
    expect((await jobRow(site, id)).validation).toMatchObject({ willUpdate: 0, errors: 2 });
  });

  test('keeps its run, and its pause, if the question is the same', async () => {
    const { id, handle } = await pausedCheck();
    const [before] = await runsOf(id, 'dry_run');
    const workflow = workflowOf(site, handle);
    const { runId } = await workflow.describe();
    await site.client.startDryRun(id, { duplicates: 'merge' });
    await until('a new workflow', async () => (await workflow.describe()).runId !== runId, { everyMs: 200 });
    await inPhase(handle, 'paused');
    await handle.resume();
    expect(await handle.wait()).toMatchObject({ counts: { willUpdate: 1 } });
    expect(await runsOf(id, 'dry_run')).toMatchObject([{ id: before.id }]);
  });
});

describe.concurrent('a start from a check', () => {
  test("runs that check's options and not a later one's, which then cannot join it", async () => {
    const { id, account } = await newJob();
    const [check, later] = [await checked(id), await checked(id, { duplicates: 'reject' })];
    const gate = await shutGate(site, account, 'buildLookup');
    await site.client.startImport(id, undefined, { check });
    await jobWhen(site, id, 'to begin', ({ status }) => status === 'processing');
    await expect(site.client.startImport(id, undefined, { check: later })).rejects.toMatchObject({
      code: 'job_started',
    });
    const handle = await site.client.startImport(id, undefined, { check });
    await gate.open();
    expect(await handle.wait()).toMatchObject({ status: 'success', counts: { updated: 1, merged: 1 } });
    const late = await site.client.startImport(id, undefined, { check: later });
    expect(await late.wait()).toMatchObject({ ending: 'failed', code: 'job_started' });
  });

  test.for([
    ['the mappings have changed', ({ id }) => mapCity(id)],
    [
      'the file was replaced',
      async ({ id }) => site.putFile((await jobRow(site, id)).file_path, tierFile(1)),
    ],
    [
      'an attribute has gone',
      ({ account }) => site.sql('delete from attribute_definition where line_oa_id = $1', [account.id]),
    ],
    ['other options are given', (start) => Object.assign(start, { options: { duplicates: 'reject' } })],
    ['it is of another job', async (start) => Object.assign(start, await newJob())],
  ])('is refused if %s, and the job stays pending', async ([, change]) => {
    const start = await newJob();
    const check = await checked(start.id);
    await change(start);
    const handle = await site.client.startImport(start.id, start.options, { check });
    expect(await handle.wait()).toMatchObject({ ending: 'failed', code: 'check_outdated' });
    expect(await jobRow(site, start.id)).toMatchObject({ status: 'pending', stats: null });
    expect(await runsOf(start.id, 'import')).toEqual([]);
    expect((await friendsOf(site, start.account))[0].custom_attribute).toBeNull();
  });
});
