import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { apiSettings, caller, TIER_MAPPING } from '../support/api.js';
import { createAccount, createJob, friendsOf, phone, tierFile, userId, useSite } from '../support/cms.js';
import { row, workbookParts, zipOf } from '../unit/files/support.js';

const site = useSite(['api', 'worker'], apiSettings);

async function shop(friends: number | object[] = 3) {
  const account = await createAccount(site, { friends });
  const stored = async (key = 'tier') =>
    (await friendsOf(site, account)).map((friend) => friend.custom_attribute?.[key]);
  return { account, stored, api: await caller(site.env, account) };
}

const sheet = (name, friend) => [`name="${name}"`, row('Phone', 'Tier') + row(phone(friend), name)];
const twoSheets = () =>
  zipOf(workbookParts({ sheets: [sheet('North', 1), sheet('South', 2), ['name="Empty"', '']] }));

test('a start from a check runs what that check showed, whatever another tab has checked since', async () => {
  const { api, stored } = await shop();
  const id = await api.createJob(await twoSheets());
  const first = await api.finish(id, 'dry-run');
  const second = await api.finish(id, 'dry-run', { sheet: 'South' });
  expect([first.validation.reading.sheet, second.validation.reading.sheet]).toEqual(['North', 'South']);

  const mixed = await api.post(`/jobs/${id}/start`, { check: first.check.id, sheet: 'South' });
  expect(mixed.body).toMatchObject({ status: 409, code: 'check_outdated' });
  const job = await api.finish(id, 'start', { check: first.check.id, language: 'th' });
  expect(job.options).toEqual({ duplicates: 'agree', language: 'th' });
  expect(await stored()).toEqual(['North', undefined, undefined]);
  expect((await api.post(`/jobs/${id}/start`, { check: second.check.id })).body.code).toBe('job_started');
});

test('another sheet is another job and no earlier import, and one that fails still lists the sheets', async () => {
  const { api } = await shop();
  const uploadId = await api.upload(await twoSheets(), 'shops.xlsx');
  const create = async (options) => (await api.post('/jobs', { uploadId, ...TIER_MAPPING, options })).body.id;
  const north = await create({ sheet: 'North' });
  await api.finish(north, 'start');
  expect(await create({ sheet: 'North', language: 'th' })).toBe(north);

  const [south, northAgain] = [await create({ sheet: 'South' }), await create({ sheet: 1 })];
  expect(await api.finish(south, 'dry-run', { language: 'th' })).toMatchObject({
    validation: { willUpdate: 1, reading: { sheet: 'South' } },
    check: { earlierImport: null },
  });
  expect((await api.finish(northAgain, 'dry-run')).check.earlierImport.jobId).toBe(north);
  expect((await api.get(`/uploads/${uploadId}/preview?sheet=Empty`)).body).toMatchObject({
    status: 422,
    code: 'empty_file',
    fileName: 'shops.xlsx',
    sheets: ['North', 'South', 'Empty'],
  });
});

test('a draft changes in place and loses its check, and a discarded one leaves the list', async () => {
  const { account, api, stored } = await shop(1);
  const id = await api.createJob(tierFile(1));
  const { check } = await api.finish(id, 'dry-run');
  expect((await api.post(`/jobs/${id}/spec`, TIER_MAPPING)).body.check.id).toBe(check.id);

  const toCity = { ...TIER_MAPPING, mappings: [{ csvColumn: 'Tier', target: 'custom.city' }] };
  expect((await api.post(`/jobs/${id}/spec`, toCity)).body).toMatchObject({
    ...toCity,
    check: null,
    validation: null,
  });
  for (const body of [{ check: check.id }, {}]) {
    expect((await api.post(`/jobs/${id}/start`, body)).body.code).toBe('check_outdated');
  }
  await api.finish(id, 'start', { check: (await api.finish(id, 'dry-run')).check.id });
  expect([await stored('tier'), await stored('city')]).toEqual([[undefined], ['Tier 1']]);
  expect((await api.post(`/jobs/${id}/spec`, TIER_MAPPING)).body.code).toBe('job_started');

  const [draft, ofCms] = [await api.createJob(tierFile(1)), await createJob(site, account, {})];
  for (const _ of [1, 2]) expect((await api.post(`/jobs/${draft}/discard`)).body.status).toBe('failed');
  expect((await api.post(`/jobs/${draft}/start`)).body.code).toBe('job_started');
  expect((await api.post(`/jobs/${ofCms}/discard`)).body.code).toBe('not_a_draft');
  expect((await api.get('/jobs')).body.items.map((job) => job.id)).toEqual([ofCms, id]);
});

test('a preview proposes by the values, asks what it cannot know, and reviews the answer', async () => {
  const { api } = await shop([{ mobile_no: phone(1) }, { mobile_no: phone(2) }, { email: 'c@example.com' }]);
  const uploadId = await api.upload(
    [
      'Members,,,,',
      'Referred by,Contact,Email,Level,Joined',
      `${phone(2)},${phone(1)},,ทอง,15/03/38`,
      `${phone(1)},${phone(2)},,Silver,`,
      `${phone(1)},,c@example.com,Tin,`,
      `,${phone(9)},,,`,
    ].join('\n'),
  );
  const { body } = await api.send('GET', `/uploads/${uploadId}/preview`, undefined, {
    'accept-language': 'th',
  });
  expect(body).toMatchObject({ headerRow: 2, rowNumbers: [3, 4, 5, 6] });
  expect(body.top[0]).toMatchObject({ number: 1, cells: expect.arrayContaining(['Members']) });
  const { reasons, source: _, ...spec } = body.proposal;
  expect(spec).toEqual({
    uniqueKey: { field: 'mobile_no', csvColumn: 'Contact', also: [{ field: 'email', csvColumn: 'Email' }] },
    mappings: [
      { csvColumn: 'Email', target: 'field.email' },
      { csvColumn: 'Level', target: 'custom.level', values: { ทอง: 'Gold' } },
      { csvColumn: 'Joined', target: 'custom.joined' },
    ],
    options: { headerRow: 2 },
  });
  expect(reasons[0]).toMatchObject({
    code: 'proposed.key_by_values',
    text: expect.stringContaining('พบเพื่อนใน 50%'),
  });
  expect(body.review).toMatchObject({ share: 0.75, keys: [{ share: 0.5 }, { share: 0.25 }] });
  expect(body.review.questions).toMatchObject([{ code: 'two_digit_years', target: 'custom.joined' }]);

  Object.assign(spec.mappings[2], body.review.questions[0].answers[0].mapping);
  const { questions, samples } = (await api.post(`/uploads/${uploadId}/review`, spec)).body;
  expect(questions).toEqual([]);
  expect(samples.slice(1).map(({ cells }) => cells)).toMatchObject([
    [{ value: 'Gold' }, { value: 'Silver' }, { row: 5, cell: 'Tin', fault: { code: 'invalid_option' } }],
    [{ cell: '15/03/38', value: '1995-03-15' }],
  ]);
  const keysOnly = await api.post(`/uploads/${uploadId}/review`, { ...spec, mappings: [] });
  expect(keysOnly.body).toMatchObject({ found: 3, samples: [] });
  expect((await api.get(`/uploads/${uploadId}/preview?headerRow=0`)).body).toMatchObject({
    header: ['A', 'B', 'C', 'D', 'E'],
    proposal: { options: { headerRow: 0 } },
  });
});

test('skipped rows come in pages, and a job knows of its correction and its undo', async () => {
  const { api } = await shop();
  const mappings = [{ csvColumn: 'Level', target: 'custom.level', mode: 'fill' }];
  const rows = [`${phone(1)},Gold`, `${phone(2)},Tin`, `${phone(9)},Gold`, `${phone(3)},Tin`];
  const id = await api.createJob(`Phone,Level\n${rows.join('\n')}\n`, { ...TIER_MAPPING, mappings });
  expect(await api.finish(id, 'start')).toMatchObject({
    errorLog: 'kept',
    correctedBy: null,
    undo: { state: 'none', until: expect.any(String) },
  });
  const page = async (query) => (await api.get(`/jobs/${id}/skipped?noMatch=exclude&limit=1${query}`)).body;
  expect(await page('')).toMatchObject({
    header: ['Phone', 'Level'],
    items: [{ row: 3, reason: 'invalid_option', cells: [phone(2), 'Tin'], faulty: [1] }],
    next: 3,
  });
  expect(await page('&after=3')).toMatchObject({ items: [{ row: 5 }], next: null });

  const uploadId = await api.upload(
    (await api.get(`/jobs/${id}/errors`)).body.replaceAll(',Tin,', ',Silver,'),
  );
  const { reasons: _, source, ...spec } = (await api.get(`/uploads/${uploadId}/preview`)).body.proposal;
  expect([source, spec.mappings]).toEqual(['corrected_job', mappings]);
  const correction = (await api.post('/jobs', { uploadId, ...spec })).body.id;
  await api.finish(correction, 'start');
  expect((await api.get('/jobs')).body.items[1].correctedBy.jobId).toBe(correction);
  expect((await api.finish(correction, 'undo')).undo).toEqual({
    state: 'done',
    until: null,
    fault: null,
    by: null,
  });
  expect((await api.get(`/jobs/${id}`)).body.correctedBy).toBeNull();
});

test('a mended file leaves its own skipped rows to correct, and a shorter one says nothing of them', async () => {
  const { api } = await shop();
  const spec = { ...TIER_MAPPING, mappings: [{ csvColumn: 'Tier', target: 'custom.level' }] };
  async function run(tiers, corrects?) {
    const file = `Phone,Tier\n${tiers.map((tier, at) => `${phone(at + 1)},${tier}\n`).join('')}`;
    return (await api.finish(await api.createJob(file, { ...spec, options: { corrects } }), 'start')).id;
  }
  const id = await run(['Gold', 'Tin', 'Tin']);
  const rows = async () => (await api.get(`/jobs/${id}`)).body.correctedBy.rows;
  await run(['Gold', 'Gold'], id);
  expect(await rows()).toBeNull();

  await run(['Gold', 'Gold', 'Lead'], id);
  expect(await rows()).toEqual({ corrected: 1, left: 1 });
  const { items } = (await api.get(`/jobs/${id}/skipped?corrected=exclude`)).body;
  expect(items).toMatchObject([{ row: 4, cells: [phone(3), 'Lead'] }]);
  for (const query of ['from=yesterday', 'to=0000-01-01T00:00:00Z', 'name=%00'])
    expect((await api.get(`/jobs?${query}`)).status).toBe(400);
});

test('a check that adds warns of the same file name, and one that stops gives its fault', async () => {
  const { api } = await shop(1);
  const spec = { ...TIER_MAPPING, mappings: [{ csvColumn: 'Tier', target: 'custom.total', mode: 'add' }] };
  const [first, second] = [
    await api.createJob(
      tierFile(1, () => 5),
      spec,
    ),
    await api.createJob(
      tierFile(1, () => 6),
      spec,
    ),
  ];
  await api.finish(first, 'start');
  expect((await api.finish(second, 'dry-run')).check).toMatchObject({
    earlierImport: null,
    sameFileName: { jobId: first },
  });

  const broken = await api.createJob('Phone,Rank\n1,2\n');
  const fault = { code: expect.stringMatching(/^missing_column\./), params: expect.any(Object) };
  expect((await api.finish(broken, 'dry-run')).check.fault).toMatchObject(fault);
  expect(await api.finish(broken, 'start')).toMatchObject({ status: 'failed', fault });
});

test('a list without a header loses no line, and its rejected ids are paged and downloaded', async () => {
  const { api } = await shop(1);
  expect((await api.get('/account')).body).toMatchObject({ name: 'Shop', language: 'en' });
  const uploadId = await api.upload(`somchai_line\n${userId(2)}\n=1+1\n`);
  const { id } = (await api.post('/friend-imports', { uploadId, options: { headerRow: 0 } })).body;
  const path = `/friend-imports/${id}`;
  await api.when(path, ({ status }) => status === 'completed');

  const first = (await api.get(`${path}/rejected?limit=1`)).body;
  const last = (await api.get(`${path}/rejected?limit=1&after=${first.next}`)).body;
  expect([first, last]).toMatchObject([
    { items: [{ row: 1, text: 'somchai_line' }] },
    { items: [{ row: 3 }], next: null },
  ]);
  expect((await api.get(`${path}/errors`)).body).toMatch(
    /^\uFEFFline_user_id,.*\r\nsomchai_line,1,.*\r\n'=1\+1,3,.*\r\n$/,
  );
});

test("previews wait their turn, and one account's crowd of them is refused without stopping another's", async () => {
  const [{ api }, other] = [await shop(), await shop()];
  const [upload, othersUpload] = [await api.upload(tierFile(1)), await other.api.upload(tierFile(1))];
  const cms = await site.pool.connect();
  await cms.query('begin; lock table attribute_definition');
  const asked = Array.from({ length: 23 }, () => api.get(`/uploads/${upload}/preview`));
  const first = await Promise.race([...asked, sleep(10_000)]);
  const othersPreview = other.api.get(`/uploads/${othersUpload}/preview`);
  await cms.query('commit').finally(() => cms.release());
  expect([first?.body.code, first?.headers.get('retry-after')]).toEqual(['too_many_previews', '5']);
  expect((await Promise.all(asked)).map(({ status }) => status).sort()).toEqual([
    ...Array(22).fill(200),
    429,
  ]);
  expect((await othersPreview).status).toBe(200);

  // Callers who leave, at work or in line, give their turns back.
  const holder = await site.pool.connect();
  await holder.query('begin; lock table friendmap.upload');
  const request = { headers: { authorization: api.authorization }, signal: AbortSignal.timeout(1000) };
  await Promise.allSettled(
    Array.from({ length: 6 }, () => fetch(`${api.base}/uploads/${upload}/preview`, request)),
  );
  await holder.query('commit').finally(() => holder.release());
  expect((await api.get(`/uploads/${upload}/preview`)).status).toBe(200);
});
