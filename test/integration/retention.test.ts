// Every cell holds the mark. Jobs run, grow old and are purged, and then the whole database is searched.
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, expect, inject, onTestFinished, test } from 'vitest';
import { purgeExpired } from '../../activities/upkeep/purge-expired.js';
import { readCatalog } from '../../db/cms/accounts.js';
import { earlierJobs } from '../../features/proposal/operations/earlier-jobs.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  endedFriendImport,
  jobRow,
  migratedSite,
  phone,
} from '../support/cms.js';
import { servicesOf, useFolder } from '../support/operator.js';

const MARK = 'zqxmark';
const folder = useFolder('retention');

// A purge goes through the whole database, so each test has its own.
let site = null;
beforeEach(async () => {
  site = await migratedSite(inject('servers'));
  onTestFinished(() => site.close());
});

const ageAllRuns = () => site.sql(`update friendmap.run set finished_at = now() - interval '31 days'`);

/** The tables and report columns that hold the mark. A job's mappings are the CMS's own. */
async function marked() {
  const tables = await site.sql(
    `select 'friendmap.' || tablename as name from pg_tables where schemaname = 'friendmap'`,
  );
  const places = {
    ...Object.fromEntries(tables.map(({ name }) => [name, `select from ${name} t where t::text ~ $1`])),
    stats: 'select from import_mapping_job where stats::text ~ $1',
    validation: 'select from import_mapping_job where validation::text ~ $1',
    note: 'select from line_user_import where note ~ $1',
  };
  const found = [];
  for (const [place, query] of Object.entries(places)) {
    if ((await site.sql(query, [MARK])).length > 0) found.push(place);
  }
  return found;
}

test('nothing of a customer outlasts the purge, but codes, counts and mappings do', async () => {
  const worker = await site.start('worker');
  const account = await createAccount(site, { friends: 2 });
  const map = {
    Tier: { target: 'custom.tier', values: { [`${MARK} old`]: `${MARK} new` } },
    Level: 'custom.level',
  };
  const good = await createJob(site, account, {
    file: `Phone,Tier,Level\n${phone(1)},${MARK} old,Gold\n${phone(2)},x,${MARK}\n`,
    map,
  });
  const headless = await createJob(site, account, { file: `${MARK},${MARK} too\n${MARK},x\n` });
  for (const [id, options] of [[good], [headless, { language: 'th' }]]) {
    await (await site.client.startDryRun(id, options)).wait();
    await (await site.client.startImport(id, options)).wait();
  }
  const importId = await createFriendImport(site, account, '');
  await site.client.startFriendImport(importId);
  await endedFriendImport(site, importId);
  await worker.stop();
  // Whether or not today's words quote the file, those of 0.1.0 did.
  await site.sql(`update line_user_import set note = '${MARK} ' || note`);

  const services = servicesOf(site);
  const before = await jobRow(site, good);
  expect(JSON.stringify(before.validation.faultyValues)).toContain(MARK);
  expect((await jobRow(site, headless)).stats.error.message).toContain(MARK);
  expect(await purgeExpired(services)).toBe(0);
  expect(await marked()).toEqual(
    expect.arrayContaining(['friendmap.run', 'friendmap.change_set', 'stats', 'validation', 'note']),
  );

  const toLearnFrom = async () =>
    earlierJobs(services, account.id, await readCatalog(services.db, account.id, []));
  const learnt = await toLearnFrom();
  expect(JSON.stringify(learnt)).toContain(`${MARK} new`);

  await ageAllRuns();
  expect(await purgeExpired(services)).toBe(5);
  expect(await marked()).toEqual([]);
  const error = { code: 'missing_column', message: expect.stringContaining('30 วัน') };
  expect(await jobRow(site, headless)).toMatchObject({ stats: { error }, validation: { error } });
  expect((await endedFriendImport(site, importId)).note).toMatch(/30 days.*\(empty_file\)$/);
  expect(await jobRow(site, good)).toMatchObject({
    stats: { updated: 1, errors: 1 },
    error_log_path: null,
    updated_at: before.updated_at,
  });
  await expect(site.getFile(before.error_log_path)).rejects.toMatchObject({ name: 'NoSuchKey' });
  expect(await toLearnFrom()).toEqual(learnt);
  expect(await purgeExpired(services)).toBe(0);
});

/** A failed job as 0.1.0 left it after its own purge. */
async function purgedByFirstRelease(account) {
  const id = await createJob(site, account, {});
  await site.sql('update import_mapping_job set stats = $2 where id = $1', [
    id,
    { error: { code: 'malformed_file', message: MARK } },
  ]);
  await site.sql(
    `insert into friendmap.run (kind, job_id, account_id, state, error, finished_at, purged_at)
     values ('import', $1, $2, 'finished', '{"code": "malformed_file", "message": ""}', now() - interval '90 days', now())`,
    [id, account.id],
  );
  return id;
}

test('clears what 0.1.0 left, and a row that the CMS has locked only waits', async () => {
  const account = await createAccount(site);
  const [locked, free] = [await purgedByFirstRelease(account), await purgedByFirstRelease(account)];
  const services = servicesOf(site);
  const cms = await site.pool.connect();
  onTestFinished(() => cms.release(true));
  await cms.query(`begin; select from import_mapping_job where id = ${locked} for update`);
  expect(await purgeExpired(services)).toBe(1);
  expect((await jobRow(site, free)).stats.error).toEqual({
    code: 'malformed_file',
    message: expect.stringContaining('30 days'),
  });
  expect(await marked()).toEqual(['stats']);
  await cms.query('commit');
  expect(await purgeExpired(services)).toBe(1);
  expect(await marked()).toEqual([]);
});

test('logs and uploads that cannot be deleted, however many, hold no other up', async () => {
  // No user can unlink a folder, not even root.
  const stubborn = Array.from({ length: 25 }, (_, n) => `stubborn-${n}`);
  for (const name of stubborn) await mkdir(join(folder.path, name));
  for (const name of ['log', 'upload']) await writeFile(join(folder.path, name), MARK);
  await site.sql(
    `insert into friendmap.run (kind, job_id, account_id, state, error_log_path, finished_at)
     select 'import', 1000 + n, 1, 'finished', path, now() - interval '31 days' from unnest($1::text[]) with ordinality p (path, n)`,
    [[...stubborn, 'log']],
  );
  await site.sql(
    `insert into friendmap.upload select gen_random_uuid(), 1, path, '', now() - interval '31 days' from unnest($1::text[]) path`,
    [[...stubborn, 'upload']],
  );

  await purgeExpired(servicesOf(site, { S3_BUCKET: undefined, STORAGE_DIR: folder.path }));
  expect((await readdir(folder.path)).sort()).toEqual(stubborn.toSorted());
  expect(await site.sql('select from friendmap.run where error_log_path is not null')).toHaveLength(25);
  expect(await site.sql('select from friendmap.upload')).toHaveLength(25);
});
