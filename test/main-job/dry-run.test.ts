import { expect, test } from 'vitest';
import { createAccount, createJob, endedJob, jobRow, phone, tierFile, useSite } from '../support/cms.js';

const site = useSite(['worker'], { CHUNK_SIZE: '20' });

async function dryRun(id, options) {
  await (await site.client.startDryRun(id, options)).wait();
  return (await jobRow(site, id)).validation;
}

test('it says what each target would have filled, overwritten and cleared', async () => {
  const friends = [
    { mobile_no: phone(1), email: 'old@example.com', custom_attribute: { total: 5, city: 'Nan' } },
    { mobile_no: phone(2), email: '', custom_attribute: { total: null } },
  ];
  const account = await createAccount(site, { friends });
  const id = await createJob(site, account, {
    file: `Phone,Email,Total,City\n${phone(2)},b@example.com,7,\n${phone(1)},a@example.com,5,\n${phone(9)},,,\n`,
    map: { Email: 'email', Total: 'custom.total', City: { target: 'custom.city', mode: 'replace' } },
  });
  const [ann, bee] = account.friendIds;
  expect(await dryRun(id)).toEqual({
    total: 3,
    filtered: 0,
    processed: 3,
    willUpdate: 2,
    unchanged: 0,
    merged: 0,
    noMatch: 1,
    errors: 0,
    reasons: [{ reason: 'no_match', count: 1 }],
    faults: [],
    faultyValues: [],
    keys: [{ field: 'mobile_no', csvColumn: 'Phone', found: 2 }],
    reading: { headerRow: 1, dateOrders: {} },
    error_log_path: `private/${account.hash}/import-mapping/dry-run_${id}.csv`,
    targets: {
      'field.email': { filled: 1, overwritten: 1, cleared: 0 },
      'custom.total': { filled: 1, overwritten: 0, cleared: 0 },
      'custom.city': { filled: 0, overwritten: 0, cleared: 1 },
    },
    changes: [
      { row: 2, friend: bee, target: 'field.email', from: '', to: 'b@example.com' },
      { row: 2, friend: bee, target: 'custom.total', from: null, to: 7 },
      { row: 3, friend: ann, target: 'field.email', from: 'old@example.com', to: 'a@example.com' },
      { row: 3, friend: ann, target: 'custom.city', from: 'Nan', to: null },
    ],
  });
});

test("its changes are the file's first 100, in whatever order the friends are", async () => {
  const account = await createAccount(site, { friends: 300 });
  const rows = Array.from({ length: 300 }, (_, index) => `${phone(((index * 7) % 300) + 1)},Gold`);
  const { changes, willUpdate } = await dryRun(
    await createJob(site, account, { file: ['Phone,Tier', ...rows].join('\n') }),
  );
  expect(willUpdate).toBe(300);
  expect(changes.map(({ row }) => row)).toEqual(Array.from({ length: 100 }, (_, index) => index + 2));
});

test('it counts the commonest faulty values over all the chunks, and says how it read the dates', async () => {
  const account = await createAccount(site, { friends: 100 });
  const level = (n) => (n % 2 === 0 ? 'ทอง' : n % 10 === 1 ? 'เงิน' : `Other ${n}`);
  const rows = Array.from(
    { length: 100 },
    (_, n) => `${phone(n + 1)},${level(n)},${n === 7 ? 'soon' : '3/25/2024'}`,
  );
  const id = await createJob(site, account, {
    file: ['Members', 'Phone,Level,Joined', ...rows].join('\n'),
    map: { Level: 'custom.level', Joined: 'custom.joined' },
  });
  const { faults, faultyValues, reading } = await dryRun(id);
  expect(faults).toEqual([
    { column: 'Level', reason: 'invalid_option', count: 100 },
    { column: 'Joined', reason: 'invalid_date', count: 1 },
  ]);
  expect(faultyValues.map(({ column, values }) => [column, values.length])).toEqual([
    ['Level', 20],
    ['Joined', 1],
  ]);
  expect(faultyValues[0].values.slice(0, 3)).toMatchObject([
    { value: 'ทอง', count: 50 },
    { value: 'เงิน', count: 10 },
    { value: 'Other 13', count: 1 },
  ]);
  expect(faultyValues[0].values.slice(0, 3).map(({ rows }) => rows.length)).toEqual([20, 10, 1]);
  expect(reading).toEqual({ headerRow: 2, dateOrders: { Joined: 'mdy' } });
});

test('it may be repeated with other options, until the job has run', async () => {
  const account = await createAccount(site, { friends: 1 });
  const id = await createJob(site, account, { file: `Phone,Tier\n${phone(1)},A\n${phone(1)},B\n` });
  expect(await dryRun(id, { duplicates: 'reject' })).toMatchObject({ willUpdate: 0, errors: 2 });
  const validation = await dryRun(id, { duplicates: 'merge' });
  expect(validation).toMatchObject({ willUpdate: 1, merged: 1, errors: 0 });
  expect(validation.error_log_path).toBeUndefined();
  await (await site.client.startImport(id)).wait();
  expect(await dryRun(id, { duplicates: 'reject' })).toEqual(validation);
});

test('it may race the real run, and leaves that unharmed', async () => {
  const account = await createAccount(site, { friends: 400 });
  const id = await createJob(site, account, { file: tierFile(410) });
  const runs = [
    await site.client.startDryRun(id, { duplicates: 'reject' }),
    await site.client.startImport(id),
  ];
  await Promise.all(runs.map((run) => run.wait()));
  expect(await endedJob(site, id)).toMatchObject({
    status: 'partial',
    error_log_path: `private/${account.hash}/import-mapping/error_${id}.csv`,
    stats: { total: 410, updated: 400, noMatch: 10 },
  });
});
