// Forgetting takes exactly one person, and lasts.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { purgeExpired } from '../../../activities/upkeep/purge-expired.js';
import { allow } from '../../../features/people/operations/forget.js';
import { historyOf } from '../../../features/people/operations/history.js';
import { createJob } from '../../../operations/create.js';
import { storeUpload } from '../../../operations/uploads.js';
import { ANN, BEE, csv, STRANGER, useShops } from '../../support/shop.js';

const openShop = useShops();
const by = (field, value) => ({ keys: [{ field, value }] });
const idOf = ({ account }, at) => ({ friend: `${account.friendIds[at]}` });
const TYPES = { tier: 'string', city: 'string', member: 'string', total: 'number', joined: 'date' };
const PHONE_AND_MEMBER = [
  ['Phone', 'mobile_no'],
  ['Member', 'custom.member'],
];

/** All of friendmap's tables, the account's jobs, and the files that friendmap wrote for it. */
async function everythingKept({ site, folder, account }) {
  const tables = await site.sql(`select tablename from pg_tables where schemaname = 'friendmap'`);
  const queries = [
    ...tables.map(({ tablename }) => `select t::text from friendmap.${tablename} t`),
    `select t::text from import_mapping_job t where line_oa_id = ${account.id}`,
  ];
  const home = join(folder, 'private', account.hash);
  const paths = (await readdir(home, { recursive: true })).filter((path) =>
    /^(import-mapping|friendmap-uploads)\//.test(path),
  );
  const files = await Promise.all(paths.map((path) => readFile(join(home, path), 'utf8')));
  return [...(await site.sql(queries.join(' union all '))).map(({ t }) => t), ...files].join('\n');
}

const upload = ({ services, account }, text, name = 'a.csv') =>
  storeUpload(services, account, name, Readable.from([Buffer.from(text)]));

test("a stranger's email that a friend had by mistake costs that friend only that cell", async () => {
  const shop = await openShop();
  await shop.undo(await shop.import(csv('Phone,Email', `${ANN},stranger@example.com`), { Email: 'email' }));
  const points = await shop.import(csv('Phone,Total', `${ANN},5`), {
    Total: { target: 'total', mode: 'add' },
  });

  const { removed, left } = await shop.forget(by('email', 'stranger@example.com'));
  expect([removed.changes, left.untraced, left.expires]).toEqual([
    2,
    true,
    expect.stringMatching(/^20\d\d-/),
  ]);
  expect(await everythingKept(shop)).not.toContain('stranger@');
  expect((await historyOf(shop.services, shop.account.id, idOf(shop, 0))).items).toMatchObject([{ to: 5 }]);
  await shop.undo(points);
  expect(await shop.friend(ANN)).toEqual({});
});

test('a custom key counts only in the columns of that key', async () => {
  const shop = await openShop({ [ANN]: { member: 'M1' } }, TYPES);
  const file = csv('Member,City,Joined', 'M1,Somchai,', 'Somchai,Nan,', 'M9,Somchai,');
  const job = await shop.import(file, { City: 'city', Joined: 'joined' }, { key: PHONE_AND_MEMBER[1] });
  expect((await shop.forget(by('custom.member', 'Somchai'))).removed).toMatchObject({
    changes: 0,
    logRows: 1,
    mentions: 0,
  });
  await shop.undo(job);
  expect(await shop.friend(ANN)).toEqual({ member: 'M1' });
});

test("a deleted friend's old values go only by their id", async () => {
  const shop = await openShop({ [ANN]: { city: 'Kpjold' } });
  await shop.import(csv('Phone,City', `${ANN},Kpjnew`), { City: 'city' });
  await shop.site.sql('delete from line_user where id = $1', [idOf(shop, 0).friend]);
  expect((await shop.forget(by('mobile_no', ANN))).left.untraced).toBe(true);
  expect(await everythingKept(shop)).toContain('Kpjold');
  expect((await shop.forget({ ...idOf(shop, 0), ...by('mobile_no', ANN) })).left.untraced).toBe(false);
  expect(await everythingKept(shop)).not.toContain('Kpj');
});

test("a relative with the same phone keeps their rows and their undo, and so do a placeholder's users", async () => {
  const shop = await openShop(
    { [ANN]: { member: '7S', email: 'till@shop.example' }, [BEE]: { member: '5M', mobile_no: ANN } },
    TYPES,
  );
  await shop.site.sql(`update line_user set firstname = 'Somchai', display_name = 'Chai' where id = $1`, [
    idOf(shop, 0).friend,
  ]);
  const others = [1, 2, 3, 4].map((n) => `089000000${n},,Other,,till@shop.example`);
  const file = csv(
    'Phone,Member,Name,Joined,Email',
    `${ANN},7S,,never,`,
    `${ANN},5M,,never,`,
    `${ANN},,Somchai,,`,
    `${ANN},,,,`,
    ...others,
  );
  const imported = () => shop.import(file, { Joined: 'joined' }, { key: PHONE_AND_MEMBER });
  const logged = await imported();
  const tiers = await shop.import(
    csv('Member,Tier', '7S,Gold', '5M,Gold'),
    { Tier: 'tier' },
    { key: PHONE_AND_MEMBER[1] },
  );
  await expect(shop.forget(by('mobile_no', ANN))).rejects.toMatchObject({ code: 'several_friends' });

  const { removed, left } = await shop.forget(idOf(shop, 0));
  expect([removed.logRows, left.sharedKeys, left.sharedRows]).toEqual([2, ['mobile_no', 'email'], 1]);
  await shop.undo(tiers);
  expect(Object.values(await shop.friends()).map(({ tier }) => tier)).toEqual(['Gold', undefined]);
  const again = await imported();
  expect(again.reasons).toEqual({ ...logged.reasons, 2: 'forgotten' });
  expect([logged.log.includes('(Chai)'), again.log.includes('(Chai)')]).toEqual([true, false]);
});

test('it lasts, for the friend and for their keys, in one account, until they are allowed again', async () => {
  const [shop, other] = [
    await openShop({ [ANN]: { email: 'ann@example.com', tags: ['vip'] } }),
    await openShop(),
  ];
  await shop.forget(by('mobile_no', ANN));
  await shop.forget(by('mobile_no', STRANGER));
  const file = csv(
    'Phone,City,E-mail',
    '+66 81 234 5678,Wqa,',
    `${BEE},Nan,ann@example.com`,
    '0877712345,Wqb,Ann@example.com',
    `Wqc,${STRANGER},,`,
    '0866612345,Loei,',
  );
  const map = [
    { csvColumn: 'City', target: 'custom.city' },
    { target: 'custom.tags', value: ['vip'], exclusive: true },
  ];
  const reasons = { 2: 'forgotten', 4: 'forgotten', 5: 'forgotten', 6: 'no_match' };
  expect((await shop.check(file, map)).reasons).toEqual(reasons);
  const job = await shop.import(file, map);
  expect(job.reasons).toEqual(reasons);
  expect(job.lines[0]).toMatchObject({
    Phone: '',
    City: '',
    import_message: expect.stringContaining('till'),
  });
  expect(await everythingKept(shop)).not.toMatch(/Wq[abc]/);
  await shop.import(csv('Phone,City', `${BEE},Nan`), map);
  expect(await shop.friend(ANN)).toEqual({ email: 'ann@example.com', tags: ['vip'] });
  expect((await shop.import(job.log, map)).stats.total).toBe(1);
  expect((await other.import(csv('Phone,City', `${ANN},Tak`, `${STRANGER},Tak`), map)).reasons).toEqual({
    3: 'no_match',
  });

  await shop.site.sql('delete from line_user where id = $1', [idOf(shop, 0).friend]);
  expect((await shop.import(file, map)).reasons).toEqual(reasons);
  expect(await allow(shop.services, shop.account.id, by('email', 'ann@example.com'))).toBe(true);
  expect((await shop.import(file, map)).reasons).toEqual({ ...reasons, 2: 'no_match', 4: 'no_match' });
});

test("a file's name, a mapping's values and a header that was a customer go after 30 days", async () => {
  const shop = await openShop();
  const { services, site, account } = shop;
  const draft = await upload(shop, csv('Phone,Email', `${ANN},jxv@typo`), 'jxv.csv');
  await createJob(services, account.id, {
    uploadId: draft.id,
    uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' },
    mappings: [{ csvColumn: 'Email', target: 'field.email', values: { 'jxv@typo': 'jxv@example.com' } }],
  });
  const key = ['0844412345', 'mobile_no'];
  const misread = await shop.import(
    csv('0844412345,Jxvname', `${ANN},never`),
    { Jxvname: 'joined' },
    { key },
  );
  const usual = await shop.import(csv('Phone,Jxwtier', `${ANN},Gold`), { Jxwtier: 'tier' });

  const old = `now() - interval '31 days' where account_id = ${account.id}`;
  await site.sql(
    `update friendmap.run set finished_at = ${old}; update friendmap.upload set uploaded_at = ${old}`,
  );
  await purgeExpired(services);
  // The keys and mappings on the CMS's own row are the CMS's.
  await site.sql(`update import_mapping_job set unique_key = '{}', mappings = '[]' where id = any($1)`, [
    [misread.id, usual.id],
  ]);
  const kept = await everythingKept(shop);
  expect(kept).not.toMatch(/jxv|0844412345/i);
  expect(kept).toContain('Jxwtier');
});

const PEOPLE = [0, 1, 2, 3, 4];
const SPELLINGS = [
  (phone) => phone,
  (phone) => `+66 ${phone.slice(1)}`,
  (phone) => phone.replace(/(...)(...)/, '$1  -  $2  -  '),
  (phone) => phone.replace(/\d/g, (digit) => '๐๑๒๓๔๕๖๗๘๙'[digit]),
];
const someone = fc.constantFrom(...PEOPLE);
const randomRow = fc.record({
  who: someone,
  spelling: fc.nat(SPELLINGS.length - 1),
  city: fc.nat(2),
  total: fc.nat(9),
  isFaulty: fc.boolean(),
  mistypes: fc.boolean(),
  referrer: fc.option(someone),
});
const randomFile = fc.record({
  rows: fc.uniqueArray(randomRow, { minLength: 1, selector: ({ who }) => who }),
  how: fc.constantFrom('import', 'import', 'check', 'undone', 'upload'),
  key: fc.constantFrom(['Phone', 'mobile_no'], ['Email', 'email'], PHONE_AND_MEMBER),
  onInvalid: fc.constantFrom('skip_row', 'skip_cell'),
});

test("after random files, none of a forgotten person's values is kept, and everyone else's undo is as it was", async () => {
  let round = 100;
  async function holds(files, them) {
    // Two shops with the same history, each with values of its own. The last two people are no friends.
    const shops = await Promise.all([round++, round++].map((tag) => shopWithHistory(tag, files)));
    const [{ shop, phoneOf, markOf }, control] = shops;
    const email = { field: 'email', value: `${markOf(them)}@example.com` };
    await shop.forget({ keys: [{ field: 'mobile_no', value: phoneOf(them) }, ...(them > 2 ? [email] : [])] });
    const theirs = [markOf(them), ...SPELLINGS.map((spell) => spell(phoneOf(them)).slice(-11))];
    const kept = await everythingKept(shop);
    expect(theirs.filter((text) => kept.includes(text))).toEqual([]);

    const [ends, expected] = await Promise.all(shops.map(({ undoAll }) => undoAll()));
    // `tier` holds a referrer's phone, which is the one cell that may lose its undo.
    const others = (friends) => friends.filter((_, at) => at !== them).map(({ tier, ...values }) => values);
    expect(JSON.stringify(others(ends)).replaceAll(markOf(''), '')).toEqual(
      JSON.stringify(others(expected)).replaceAll(control.markOf(''), ''),
    );
  }
  await fc.assert(fc.asyncProperty(fc.array(randomFile, { minLength: 2, maxLength: 4 }), someone, holds), {
    numRuns: Number(process.env.PROPERTY_RUNS ?? 10),
    seed: 25,
    endOnFailure: true,
  });
}, 600_000);

async function shopWithHistory(tag, files) {
  const phoneOf = (who) => `087${tag}123${who}`;
  const markOf = (who) => `zq${tag}x${who}`;
  const friend = (who) => ({
    mobile_no: phoneOf(who),
    email: `${markOf(who)}@example.com`,
    member: `${markOf(who)}m`,
    city: `${markOf(who)} first`,
  });
  const shop = await openShop({ [ANN]: friend(0), [BEE]: friend(1), third: friend(2) }, TYPES);
  const standing = [];
  for (const { rows, how, key, onInvalid } of files) {
    const lines = rows.map(({ who, spelling, city, total, isFaulty, mistypes, referrer }) => [
      SPELLINGS[spelling](phoneOf(who)),
      mistypes && key[0] !== 'Email' ? `${markOf(who)}@typo` : friend(who).email,
      friend(who).member,
      `${markOf(who)} ${city}`,
      total,
      isFaulty ? `${markOf(who)} day` : '',
      referrer === null ? '' : phoneOf(referrer),
    ]);
    const file = csv('Phone,Email,Member,City,Total,Joined,Referrer', ...lines);
    const values = Object.fromEntries(
      lines.filter(([, email]) => email.endsWith('@typo')).map(([, email]) => [email, '']),
    );
    const map = {
      Email: { target: 'email', values },
      City: 'city',
      Total: { target: 'total', mode: 'add' },
      Joined: { target: 'joined', onInvalid },
      Referrer: 'tier',
    };
    if (how === 'upload') await upload(shop, file);
    else if (how === 'check') await shop.check(file, map, { key, again: true });
    else {
      const job = await shop.import(file, map, { key, again: true });
      await (how === 'undone' ? shop.undo(job) : standing.push(job));
    }
  }
  async function undoAll() {
    for (const job of standing) await shop.undo(job);
    return Object.values(await shop.friends());
  }
  return { shop, phoneOf, markOf, undoAll };
}
