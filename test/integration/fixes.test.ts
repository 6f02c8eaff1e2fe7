// A fix by each way in, and all the places that it must stay out of or leave again.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { purgeExpired } from '../../activities/upkeep/purge-expired.js';
import { apiSettings, caller } from '../support/api.js';
import { createAccount, createJob, friendsOf, phone, runJob, useSite } from '../support/cms.js';
import { servicesOf, useFolder } from '../support/operator.js';

const site = useSite(['api', 'worker', 'bridge'], apiSettings);
const folder = useFolder('fixes');

const file = `Phone,Email\n${phone(1)},รอแจ้ง\n${phone(2)},รอแจ้ง\n`;
const map = { Email: 'field.email' };
const fixTo = (value, row = 2, csvColumn = 'Email') => ({ fixes: [{ row, csvColumn, value }] });
const specWith = (options, mapping = {}) => ({
  uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' },
  mappings: [{ csvColumn: 'Email', target: 'field.email', ...mapping }],
  options,
});
const emailsOf = async (account) => (await friendsOf(site, account)).map(({ email }) => email);

async function run(...args) {
  const command = site.spawn(args.map(String));
  expect(await command.exited, command.stderr).toBe(0);
  return command.stdout;
}

async function tablesWith(text) {
  const tables = await site.sql(
    `select tablename as name from pg_tables where schemaname = 'friendmap' order by 1`,
  );
  const found = [];
  for (const { name } of tables) {
    if ((await site.sql(`select from friendmap.${name} t where t::text ~ $1`, [text])).length > 0)
      found.push(name);
  }
  return found;
}

function textOf(value) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return value && typeof value === 'object' ? Object.values(value).map(textOf).join(' ') : String(value);
}

const WAYS_IN = {
  queue: async (account, options) => (await runJob(site, account, { file, map, options })).id,
  async api(account, options) {
    const api = await caller(site.env, account);
    const id = await api.createJob(file, specWith(options));
    await api.finish(id, 'dry-run');
    return (await api.finish(id, 'start')).id;
  },
  async command(account, options) {
    const [csv, spec] = [join(folder.path, 'members.csv'), join(folder.path, 'spec.json')];
    await Promise.all([writeFile(csv, file), writeFile(spec, JSON.stringify(specWith(options)))]);
    await run('import', csv, '--account', account.id, '--spec', spec);
    return (await site.sql('select id from import_mapping_job where line_oa_id = $1', [account.id]))[0].id;
  },
};

test.each(Object.keys(WAYS_IN))(
  'a fix by the %s mends one row, and is in no history, proposal or saved import',
  async (way) => {
    const [account, email] = [await createAccount(site, { friends: 2 }), `by-${way}@example.com`];
    const id = await WAYS_IN[way](account, fixTo(email));
    expect(await emailsOf(account)).toEqual([email, null]);

    const kinds = way === 'api' ? ['dry_run', 'import'] : ['import'];
    for (const kind of kinds) {
      const { workflowId } = site.client.handle({ kind, id });
      const history = textOf(await site.client.temporal.workflow.getHandle(workflowId).fetchHistory());
      expect([history.includes('importMappingJobId'), history.includes(email)]).toEqual([true, false]);
    }
    const api = await caller(site.env, account);
    const { proposal } = (await api.get(`/uploads/${await api.upload(file)}/preview`)).body;
    const saved = await api.post('/saved-imports', { name: 'nightly', jobId: id });
    expect([proposal.source, saved.status]).toEqual(['earlier_job', 201]);
    expect(JSON.stringify([proposal, saved.body])).not.toContain(email);
  },
);

test('a fix for no row fails the job before any write, and a client without Postgres sends none', async () => {
  const account = await createAccount(site, { friends: 2 });
  const fixes = [...fixTo('a@example.com').fixes, ...fixTo('b@example.com', 9).fixes];
  const { stats } = await runJob(site, account, { file, map, options: { fixes } });
  expect(stats.error).toEqual({ code: 'invalid_mapping', message: expect.stringContaining('row 9') });
  expect(await emailsOf(account)).toEqual([null, null]);

  await expect(
    site.client.startImport(await createJob(site, account, { file, map }), { fixes }),
  ).rejects.toThrow('Postgres');
});

test('a bridge without Postgres makes a dead letter of a message with fixes', async () => {
  const MAPPING_QUEUE = `${site.name}-no-postgres`;
  const bridge = await site.start('bridge', { DATABASE_URL: '', MAPPING_QUEUE, FRIEND_IMPORT_QUEUE: '' });
  const message = JSON.stringify({ importMappingJobId: 1, options: fixTo('dead@example.com') });
  await site.rabbit(async (channel) => {
    channel.sendToQueue(MAPPING_QUEUE, Buffer.from(message));
    await channel.waitForConfirms();
  });
  await bridge.logged('Dead-lettered');
  await bridge.stop();
  expect(bridge.stderr).toContain('DATABASE_URL');
  expect(bridge.stderr).not.toContain('dead@');
});

test('fixes expire, also those of a draft that was never checked', async () => {
  const account = await createAccount(site, { friends: 2 });
  const options = fixTo('expiring@example.com');
  const ids = [
    await WAYS_IN.api(account, options),
    await (await caller(site.env, account)).createJob(file, specWith(options)),
  ];
  const services = servicesOf(site);
  await purgeExpired(services);
  expect(await tablesWith('expiring@')).toEqual(expect.arrayContaining(['job_note', 'run', 'sent_fixes']));

  for (const [table, column] of [
    ['run', 'finished_at'],
    ['job_note', 'noted_at'],
    ['sent_fixes', 'sent_at'],
  ])
    await site.sql(
      `update friendmap.${table} set ${column} = now() - interval '31 days' where job_id = any($1)`,
      [ids],
    );
  await purgeExpired(services);
  expect(await tablesWith('expiring@')).toEqual([]);
});

test("a forgetting removes the fixes of the person's file, even if only a fix ties it to them, and no others", async () => {
  const account = await createAccount(site, { friends: 3 });
  const api = await caller(site.env, account);
  const spec = (options) => ({
    ...specWith(options),
    mappings: [{ csvColumn: 'City', target: 'custom.city' }],
  });
  const check = async (row, options) =>
    api.finish(await api.createJob(`Phone,City\n${row}\n`, spec(options)), 'dry-run');
  await check(`${phone(1)},#REF!`, fixTo('Theirtown', 2, 'City'));
  const mistyped = await check('0800001,Nan', fixTo(phone(1), 2, 'Phone'));
  const others = await check(`${phone(3)},#REF!`, fixTo('Othertown', 2, 'City'));

  await run('forget', '--account', account.id, '--friend', account.friendIds[0]);
  expect(await tablesWith('Theirtown')).toEqual([]);
  const [theirs, kept] = await Promise.all(
    [mistyped, others].map(async ({ id }) => (await api.get(`/jobs/${id}`)).body),
  );
  expect([theirs.options.fixes, theirs.uploadId]).toEqual([undefined, null]);
  expect(kept.options.fixes).toEqual(others.options.fixes);
});

test("one customer's own value is not saved, and can be removed from a saved import that has it", async () => {
  const account = await createAccount(site, { friends: 2 });
  const api = await caller(site.env, account);
  const values = { รอแจ้ง: 'ann@example.com', later: null };
  const { id } = await runJob(site, account, { file, map: { Email: { target: 'field.email', values } } });
  const saved = (await api.post('/saved-imports', { name: 'nightly', jobId: id })).body;
  expect([saved.mappings[0].values, saved.ownValues]).toEqual([{ later: null }, []]);

  await site.sql('update friendmap.saved_import set spec = $2 where account_id = $1', [
    account.id,
    specWith({}, { values }),
  ]);
  expect(await run('saved', 'nightly', '--account', account.id)).toContain('"รอแจ้ง" → "ann@example.com"');
  expect(await run('saved', 'nightly', '--account', account.id, '--remove-own-values')).not.toContain('ann@');
  expect((await api.get('/saved-imports/nightly')).body.mappings).toEqual(saved.mappings);
});

test('"changes" is repeated only for a file with signs, also after a log without any', async () => {
  const account = await createAccount(site, { friends: 2 });
  const api = await caller(site.env, account);
  const adding = { Points: { target: 'custom.points', mode: 'add' } };
  const { stats } = await runJob(site, account, {
    file: `Phone,Points\n${phone(1)},+50\n${phone(2)},ask\n`,
    map: adding,
  });
  const log = await site.getFile(stats.error_log_path);
  expect(
    (await runJob(site, account, { file: log, map: adding, options: fixTo('5', 2, 'Points') })).status,
  ).toBe('success');
  const modeFor = async (cell) =>
    (await api.get(`/uploads/${await api.upload(`Phone,Points\n${phone(1)},${cell}\n`)}/preview`)).body
      .proposal.mappings[0].mode;
  expect([await modeFor('+7'), await modeFor('700')]).toEqual(['add', undefined]);
});
