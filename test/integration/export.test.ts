import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import yauzl from 'yauzl';
import { ZipFile } from 'yazl';
import { cmsSchemaSql } from '../../db/cms/schema.js';
import { resave } from '../../dev/servers/libreoffice.js';
import { apiSettings, caller } from '../support/api.js';
import {
  arriveAt,
  choose,
  column,
  downloaded,
  inspect,
  own,
  pick,
  press,
  useBrowser,
} from '../support/browser.js';
import {
  attributesOf,
  createAccount,
  friendsOf,
  phone,
  runJob,
  skippedRows,
  userId,
  useSite,
  valuesOfFriends,
} from '../support/cms.js';
import { asRole, projectFile, ROLE, siteWith, useFolder } from '../support/operator.js';

const site = useSite(['worker', 'bridge', 'api'], apiSettings);
const open = useBrowser(site);
const folder = useFolder('export');
const BOTH = { export: true, define: true };
const ID = 'LINE user ID (friendmap)';

/** Values that a spreadsheet, or an import, would change if it could. */
const AWKWARD = [
  {
    firstname: 'มาลี 🌸',
    mobile_no: '0812345678',
    custom_attribute: {
      tier: 'Gold',
      city: 'Nan',
      member_id: '007',
      total: 1250.5,
      joined: '2024-03-04',
      vip: true,
      tags: ['tea', 'beans, dark'],
    },
  },
  {
    firstname: '=1+1',
    mobile_no: '+66898765432',
    email: 'not an address',
    custom_attribute: {
      tier: '-',
      city: '12/3',
      member_id: '1234567890123456789',
      total: 0.333333333333333,
      joined: '1899-12-30',
      level: 'Bronze',
    },
  },
  {
    firstname: ' two\r\nlines ',
    mobile_no: '065-111-2222',
    custom_attribute: {
      tier: 'R&amp;D <b>_x0041_\u0007',
      city: '1.50',
      member_id: 1001,
      total: 'lots',
      joined: '2024-03-15T10:00:00Z',
      vip: 'no',
      tags: 'solo',
      points: 1234567890123,
    },
  },
  { custom_attribute: null },
];

async function shop(friends = AWKWARD, claims = BOTH) {
  const account = await createAccount(site, { friends });
  const api = await caller(site.env, account, claims);
  const ids = async (choice) =>
    (await api.post('/exports', { format: 'ids', ...choice })).body.split('\n').slice(0, -1);
  const rows = async (choice = {}) =>
    parse((await api.post('/exports', choice)).bytes, { bom: true, columns: true });

  /** As the page does it: the proposal, with no question open. Gives the job, checked. */
  async function check(file) {
    const uploadId = await api.upload(file);
    const { proposal, review, ...refusal } = (await api.get(`/uploads/${uploadId}/preview`)).body;
    expect([refusal.code, proposal?.source, review?.questions]).toEqual([undefined, 'export', []]);
    const { uniqueKey, mappings, options } = proposal;
    return api.finish(
      (await api.post('/jobs', { uploadId, uniqueKey, mappings, options })).body.id,
      'dry-run',
    );
  }
  return { account, api, ids, rows, check };
}

const csvOf = (rows) => stringify(rows, { header: true });

function changeSince(account, attributes) {
  const text = `update line_user set custom_attribute = coalesce(custom_attribute, '{}') || $2, lastname = 'Later' where line_oa_id = $1`;
  return site.sql(text, [account.id, attributes]);
}

async function withSheet(workbook, edit) {
  const [read, zip] = [await yauzl.fromBufferPromise(workbook), new ZipFile()];
  for await (const entry of read.eachEntry()) {
    const xml = (await buffer(await read.openReadStreamPromise(entry))).toString();
    zip.addBuffer(Buffer.from(entry.fileName.includes('worksheets/') ? edit(xml) : xml), entry.fileName);
  }
  zip.end();
  return buffer(zip.outputStream);
}

test('after LibreOffice has saved it in either format, an export writes just its edits', async () => {
  const { account, api, check } = await shop();
  await site.sql(`update attribute_definition set label = 'ระดับ' where line_oa_id = $1 and key = 'tier'`, [
    account.id,
  ]);
  const workbook = await withSheet((await api.post('/exports', { format: 'xlsx' })).bytes, (xml) => {
    expect(xml).not.toContain('<f');
    expect(xml).toMatch(/<t>ระดับ<.*<t>0812345678<.*<t>007</s);
    // A filter that was left on hides the edited row.
    return xml
      .replace('>Gold<', '>Platinum<')
      .replace('<t>Nan</t>', '<t/>')
      .replace('tea, ', '')
      .replace('<row r="2"', '$& hidden="1"');
  });
  const text = (await api.post('/exports', {})).body
    .replace('Gold', 'Platinum')
    .replace('Nan,', ',')
    .replace('tea, ', '');
  const files = [workbook, text];
  for (const [name, file] of [
    ['out.xlsx', workbook],
    ['out.csv', text],
  ]) {
    await writeFile(join(folder.path, name), file);
    for (const format of ['xlsx', 'csv']) {
      const saved = join(folder.path, `${name}-as-${format}`);
      await resave([join(folder.path, name)], format, saved);
      files.push(await readFile(join(saved, `out.${format}`)));
    }
  }
  expect(files.at(-1).toString()).toContain(',812345678,');

  await changeSince(account, {
    member_id: 'M1',
    total: 9,
    joined: '2026-01-01',
    vip: false,
    points: 1,
    level: 'Silver',
  });
  const before = await valuesOfFriends(site, account);
  let last: { id: number };
  for (const file of files) {
    const { validation, ...job } = await check(file);
    last = job;
    expect(validation).toMatchObject({ total: 4, errors: 0 });
    expect(validation.changes.map(({ target, to }) => [target, to])).toEqual([
      ['custom.city', null],
      ['custom.tags', ['beans, dark']],
      ['custom.tier', 'Platinum'],
    ]);
  }
  expect(await api.finish(last.id, 'start')).toMatchObject({ status: 'success', matchedFriends: 4 });
  const { city: _, ...kept } = before[0].custom_attribute;
  expect(await attributesOf(site, account)).toEqual([
    { ...kept, tier: 'Platinum', tags: ['beans, dark'] },
    ...before.slice(1).map((friend) => friend.custom_attribute),
  ]);
  await api.finish(last.id, 'undo');
  expect(await valuesOfFriends(site, account)).toEqual(before);
});

test('through the queue with no options: sorted, with columns moved and deleted, and again as its error log', async () => {
  const { account, rows } = await shop();
  const [ann, bee, cho, dao] = await rows();
  const stamp = Object.keys(ann).at(-1);
  const edited = [
    { ...dao, [stamp]: cho[stamp], tier: 'Sorted apart' },
    { ...cho, tier: '', Email: 'broken' },
    { ...ann, tags: 'coffee', 'Phone number': "'+66811112222" },
  ].map((row) =>
    Object.fromEntries(
      ['tags', stamp, 'tier', ID, 'Email', 'Phone number', 'total'].map((name) => [name, row[name]]),
    ),
  );
  await changeSince(account, { total: 9 });
  const before = await friendsOf(site, account);
  const job = {
    key: [ID, 'user_id'],
    map: {
      tags: 'custom.tags',
      tier: 'custom.tier',
      Email: 'email',
      'Phone number': 'mobile_no',
      total: 'custom.total',
    },
  };

  const { stats } = await runJob(site, account, { ...job, file: csvOf(edited) });
  expect(await skippedRows(site, stats.error_log_path)).toEqual({ 2: 'not_exported', 3: 'invalid_email' });
  const log = (await site.getFile(stats.error_log_path)).toString().replace('broken', 'cho@example.com');
  expect((await runJob(site, account, { ...job, file: log })).stats).toMatchObject({ updated: 1, errors: 1 });
  const { tier: _, ...withoutTier } = before[2].custom_attribute;
  expect(await friendsOf(site, account)).toMatchObject([
    { mobile_no: '0811112222', custom_attribute: { ...before[0].custom_attribute, tags: ['coffee'] } },
    before[1],
    { email: 'cho@example.com', mobile_no: '065-111-2222' },
    before[3],
  ]);
  expect((await attributesOf(site, account))[2]).toEqual(withoutTier);

  const without = (name) => csvOf([bee].map(({ [name]: _, ...rest }) => rest));
  const refusals = await Promise.all([
    runJob(site, await createAccount(site, { friends: AWKWARD }), { ...job, file: csvOf([bee]) }),
    runJob(site, account, { ...job, file: without(stamp) }),
    runJob(site, account, { ...job, file: without(ID), key: ['Phone number', 'mobile_no'] }),
    runJob(site, account, { ...job, file: csvOf([bee]), key: ['Phone number', 'mobile_no'] }),
  ]);
  expect(refusals.map(({ stats }) => stats.error?.code)).toEqual([
    'foreign_export',
    'damaged_export',
    'damaged_export',
    'invalid_mapping',
  ]);
});

test("a job's friends are all whom it matched by a row that was not left out", async () => {
  const stored = [
    {},
    { tier: 'Gold' },
    {},
    {},
    {},
    { joined: '2026-01-01' },
    { tags: ['guest'] },
    { vip: true },
  ];
  const { account, api, ids } = await shop(
    stored.map((custom_attribute, at) => ({ mobile_no: phone(at + 1), custom_attribute })),
  );
  const lines = [
    [1, 'Gold', '2025-01-01', 'yes'],
    [2, 'Gold', '2025-01-01', 'yes'],
    [3, '#N/A', '2025-01-01', 'yes'],
    [5, 'Gold', '2025-01-01', 'no'],
    [6, 'Gold', '2025-01-01', 'yes'],
    [8, '', '2025-01-01', 'yes'],
    [99, 'Gold', '2025-01-01', 'yes'],
  ];
  const file = `Phone,Tier,Day,Came\n${lines.map(([n, ...cells]) => [phone(n), ...cells]).join('\n')}\n`;
  const tier = { csvColumn: 'Tier', target: 'custom.tier' };
  const { id: jobId } = await runJob(site, account, {
    file,
    map: [
      tier,
      { csvColumn: 'Day', target: 'custom.joined', asOf: true },
      { value: 'guest', target: 'custom.tags', exclusive: true },
    ],
    options: { where: [{ csvColumn: 'Came', in: ['yes'] }] },
  });
  expect(await ids({ jobId })).toEqual([1, 2, 3, 8].map(userId));
  expect(await ids({ jobId, where: [{ target: 'custom.vip', value: 'ยินยอม' }] })).toEqual([userId(8)]);
  expect((await api.get(`/jobs/${jobId}`)).body.matchedFriends).toBe(4);
  const blanks = await runJob(site, account, { file: `Phone,Tier\n${phone(4)},\n` });
  expect(await ids({ jobId: blanks.id })).toEqual([userId(4)]);

  // A run that has recorded only its changes.
  const plain = await runJob(site, account, { file: `Phone,Tier\n${phone(2)},Gold\n${phone(5)},New\n` });
  await site.sql(
    'delete from friendmap.matched where run_id in (select id from friendmap.run where job_id = $1)',
    [plain.id],
  );
  expect(await ids({ jobId: plain.id })).toEqual([2, 5].map(userId));

  await site.sql(
    `with forgetting as (insert into friendmap.forgetting (account_id, removed, finished_at) values ($1, '{}', now()) returning id)
     insert into friendmap.forgotten_friend select $1, $2, id from forgetting`,
    [account.id, account.friendIds[1]],
  );
  expect(await ids({ jobId })).toEqual([1, 3, 8].map(userId));
  await site.sql('update friendmap.run set purged_at = now() where job_id = $1', [jobId]);
  const refusals = [jobId, await api.createJob(file)].map((id) => api.post('/exports', { jobId: id }));
  expect((await Promise.all(refusals)).map(({ body }) => body.code)).toEqual([
    'matches_gone',
    'job_unfinished',
  ]);
});

const KEYED = [
  {
    mobile_no: '0812345678',
    email: 'Ann@Example.com',
    custom_attribute: { member_id: 1001, city: 'ล\u0E4D\u0E32ปาง', total: 1.5, tags: ['Tea'] },
  },
  {
    mobile_no: '0898765432',
    email: 'noemail@example.com',
    custom_attribute: { member_id: '-', level: 'Gold', joined: '2024-03-15T10:00' },
  },
  {
    mobile_no: '+66 81-234-5678',
    email: 'noemail@example.com',
    custom_attribute: { member_id: '1001', level: 'Silver', total: 'lots', tags: [] },
  },
  { mobile_no: '0800000000', email: '' },
  { mobile_no: '0800000000', email: 'ann@example.com' },
  { mobile_no: '0812' },
];

test('friends are chosen by their values, as an import reads them', async () => {
  const { api, ids } = await shop(KEYED);
  const cases = [
    [['custom.city=ลำปาง'], [1]],
    [['custom.total=1.50'], [1]],
    [['custom.tags=tea'], [1]],
    [['custom.tags='], [2, 3, 4, 5, 6]],
    [['custom.joined=15/3/2567'], [2]],
    [
      ['custom.level=gold', 'custom.level=Silver'],
      [2, 3],
    ],
    [['custom.level=gold', 'custom.level=Silver', 'mobile_no=081 234 5678'], [3]],
    [['email=ANN@example.com'], [1, 5]],
    [[`user_id=${userId(6)}`], [6]],
    [["custom.city=' or true --"], []],
  ];
  const whereOf = (texts) => texts.map((text) => ({ target: text.split('=')[0], value: text.split('=')[1] }));
  for (const [texts, friends] of cases)
    expect([texts, await ids({ where: whereOf(texts) })]).toEqual([texts, friends.map(userId)]);
  for (const [text, code] of [
    ['custom.vip=maybe', 'invalid_input'],
    ['custom.teir=Gold', 'unknown_target'],
    ['line_oa_id=1', 'unknown_target'],
  ])
    expect((await api.post('/exports', { where: whereOf([text]) })).body.code).toBe(code);
});

test('coverage counts the keys that find a friend, and the command line exports those who share one', async () => {
  const { account, api } = await shop(KEYED);
  const run = (...args) => site.run([...args, '--account', String(account.id)]);
  const out = join(folder.path, 'cli');
  await mkdir(out);
  const [coverage, shared, toFile, refused] = await Promise.all([
    run('coverage', '--json'),
    run('export', '--shared', 'mobile_no', '--format', 'ids', '--by', 'malee'),
    run('export', '--out', join(out, 'all.xlsx'), '--where', 'custom.level=Gold', '--json'),
    run('export', '--out', join(out, 'none.csv'), '--job', '999999'),
  ]);
  expect(JSON.parse(coverage.stdout)).toEqual({
    friends: 6,
    keys: [
      { field: 'mobile_no', have: 3, shared: 2 },
      { field: 'email', have: 2, shared: 2 },
      { field: 'user_id', have: 6, shared: 0 },
      { field: 'custom.member_id', have: 2, shared: 2 },
    ],
  });
  expect(shared.stdout).toBe(`${userId(1)}\n${userId(3)}\n`);
  expect(JSON.parse(toFile.stdout)).toMatchObject({
    friends: 1,
    format: 'xlsx',
    chosen: { where: ['custom.level'] },
  });
  expect([refused.status, await readdir(out)]).toEqual([2, ['all.xlsx']]);
  expect((await stat(join(out, 'all.xlsx'))).mode & 0o777).toBe(0o600);
  expect((await api.get('/coverage/shared')).body.items).toMatchObject([{ key: '0812345678', count: 2 }]);
  const { items } = (await api.get('/exports')).body;
  expect(items).toHaveLength(2);
  expect(items).toContainEqual(expect.objectContaining({ by: 'malee', friends: 2, at: expect.any(String) }));
});

test('a download that nobody reads holds no connection, and comes whole in the end', async () => {
  const { account, api } = await shop([]);
  await site.sql(
    `insert into line_user (line_oa_id, organization_id, user_id, custom_attribute)
     select $1, 7, 'U' || md5(n::text), jsonb_build_object('city', repeat(md5(n::text), 60)) from generate_series(1, 12001) n`,
    [account.id],
  );
  const headers = { authorization: api.authorization, 'content-type': 'application/json' };
  const unread = await fetch(`${api.base}/exports`, { method: 'POST', headers, body: '{}' });
  const busy = `select from pg_locks join pg_stat_activity using (pid)
                where datname = current_database() and relation = 'line_user'::regclass`;
  await expect.poll(() => site.sql(busy), { timeout: 30_000 }).toEqual([]);
  expect(
    new Set(
      (await unread.text())
        .trim()
        .split('\n')
        .map((line) => line.slice(0, 33)),
    ).size,
  ).toBe(12_002);
});

const SURVEY = `Phone,Drink\n${phone(1)},Tea\n${phone(2)},tea\n${phone(3)},Coffee\n`;
const definedIn = (where, account) =>
  where.sql(
    `select label, data_type, options from attribute_definition where line_oa_id = $1 and key = 'drink'`,
    [account.id],
  );

test('a new attribute is proposed from its column, and made only by the import', async () => {
  const { account, api } = await shop(3);
  const uploadId = await api.upload(SURVEY);
  const { key, ...newAttribute } = (await api.post(`/uploads/${uploadId}/attribute`, { csvColumn: 'Drink' }))
    .body;
  const spec = {
    uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' },
    mappings: [{ csvColumn: 'Drink', target: `custom.${key}`, newAttribute }],
  };
  const { id } = (await api.post('/jobs', { uploadId, ...spec })).body;
  expect((await api.finish(id, 'dry-run')).validation).toMatchObject({ willUpdate: 3 });
  expect(await definedIn(site, account)).toEqual([]);
  expect((await api.finish(id, 'start')).status).toBe('success');
  expect(await definedIn(site, account)).toEqual([
    { label: 'Drink', data_type: 'select', options: ['Tea', 'Coffee'] },
  ]);
  expect(await attributesOf(site, account)).toEqual(['Tea', 'Tea', 'Coffee'].map((drink) => ({ drink })));

  const asked = [
    [{ key, ...newAttribute }, 200],
    [{ key: 'seat', type: 'number' }, 201],
    [{ key: 'Drink', type: 'string' }, 409],
    [{ key: 'a b', type: 'string' }, 400],
    [{ key: 'size', type: 'select' }, 400],
    [{ key: 'size', type: 'select', options: ['S', 's'] }, 400],
    [{ key: 'size', type: 'date', options: ['S'] }, 400],
  ];
  for (const [body, status] of asked)
    expect([body, (await api.post('/attributes', body)).status]).toEqual([body, status]);
});

test('a token for importing neither exports nor defines', async () => {
  for (const claims of [{}, { export: 'true', define: 1 }]) {
    const { api } = await shop(1, claims);
    const uploadId = await api.upload(SURVEY);
    const mappings = [{ csvColumn: 'Drink', target: 'custom.drink', newAttribute: { type: 'string' } }];
    const spec = { uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' }, mappings };
    const answers = await Promise.all([
      api.post('/exports', {}),
      api.post('/exports/count', {}),
      api.get('/coverage/shared'),
      api.post('/attributes', { key: 'drink', type: 'string' }),
      api.post('/jobs', { uploadId, ...spec }),
      api.post(`/jobs/${await api.createJob(SURVEY)}/spec`, spec),
    ]);
    expect(answers.map(({ status, body }) => [status, body.code])).toEqual(
      answers.map(() => [403, 'forbidden']),
    );
    expect((await api.get('/rights')).body).toEqual({ export: false, define: false });
  }
});

test('defining needs a grant, which the doctor only notes', async () => {
  const own = await siteWith(cmsSchemaSql(), projectFile('examples/grants.sql'));
  const account = await createAccount(own);
  const run = (...args) => own.run(args, { settings: asRole(own) });
  const define = () =>
    run(
      'define',
      'drink',
      '--type',
      'list',
      '--label',
      'ดื่ม',
      '--options',
      'Tea, Coffee',
      '--account',
      String(account.id),
    );
  const [refused, doctor] = await Promise.all([define(), run('doctor', '--json')]);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('in the CMS')]);
  const note = JSON.parse(doctor.stdout).findings.find(({ message }) => message.startsWith('New attributes'));
  expect(note).toMatchObject({ level: 'remark', cure: expect.stringContaining(ROLE) });
  await own.sql(note.cure.replace('Optional: ', ''));
  expect((await define()).status).toBe(0);
  expect(await definedIn(own, account)).toEqual([
    { label: 'ดื่ม', data_type: 'list', options: ['Tea', 'Coffee'] },
  ]);
});

test('on the page: a survey makes its attribute, its people are downloaded, and a shared phone is mended', async () => {
  const friends = [1, 2, 3, 3].map((n, at) => ({
    mobile_no: phone(n),
    firstname: 'Nok',
    custom_attribute: { vip: at === 1 },
  }));
  const account = await createAccount(site, { friends, attributes: { vip: 'boolean' } });
  const page = await open(account, { claims: BOTH });
  const see = (text) => page.getByText(text).first().waitFor();
  async function check(name, file, onColumns = async () => {}) {
    await choose(page, name, file);
    await arriveAt(page, 'Does this look right');
    await page.locator('main a.primary').click();
    await arriveAt(page, 'Match the columns');
    await onColumns();
    await press(page, 'Check the file');
    await page.locator('.legend').waitFor();
  }
  async function start() {
    await page.locator('main .actions button.primary').last().click();
    await see('Download LINE IDs');
  }

  own(page, 'drink Nok');
  await check('survey.csv', SURVEY, async () => {
    await pick(column(page, 'Drink'), 'Save as', 'New attribute…');
    await expect
      .poll(() => page.getByLabel('Choices, one on').inputValue(), { timeout: 30_000 })
      .toBe('Tea\nCoffee');
    await inspect(page, 'export-1-attribute');
    await press(page, 'Use this attribute');
    await page.reload();
    await see('will be created when you import');
  });
  expect(await definedIn(site, account)).toEqual([]);
  await start();
  expect(await attributesOf(site, account)).toMatchObject([{ drink: 'Tea' }, { drink: 'Tea' }, {}, {}]);
  await press(page, 'Only those with');
  await pick(page, 'Field', 'vip');
  await page.getByLabel('Is', { exact: true }).selectOption({ label: 'Yes' });
  await see('1 friend chosen');
  expect(await downloaded(page, 'Download LINE IDs')).toBe(`${userId(2)}\n`);
  await inspect(page, 'export-2-result');

  await press(page, 'See the friends who share');
  await press(page, 'See who');
  await see('Nok, Nok');
  await inspect(page, 'export-3-coverage');
  await press(page, 'Export friends');
  await see('4 friends chosen');
  await inspect(page, 'export-4-export');
  const file = await downloaded(page, 'Download as CSV');
  await check('friends.csv', file.replace(phone(3), phone(4)));
  await start();
  expect((await friendsOf(site, account)).map(({ mobile_no }) => mobile_no)).toEqual([1, 2, 4, 3].map(phone));
});
