import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  automationsFired,
  createAccount,
  createJob,
  endedJob,
  friendsOf,
  jobWhen,
  runJob,
  skippedRows,
  useSite,
} from '../support/cms.js';

const { world, ...groups } = parse(readFileSync(new URL('../cases.yaml', import.meta.url), 'utf8'));
const site = useSite();

function saved(text, saveAs = 'utf-8') {
  const [encoding, bom] = saveAs.split('+');
  if (encoding.startsWith('windows')) return Buffer.from(createSinglebyteEncoder(encoding)(text));
  return Buffer.from(bom ? `\uFEFF${text}` : text, encoding);
}

function valuesOf({ id, attributes, custom_attribute, ...fields }) {
  const custom = Object.entries(custom_attribute ?? {}).map(([key, value]) => [`custom.${key}`, value]);
  return { ...fields, ...Object.fromEntries(custom) };
}

function differences(names, before, after) {
  const changed = names.map((name, index) => {
    const [old, now] = [valuesOf(before[index]), valuesOf(after[index])];
    const keys = Object.keys({ ...old, ...now }).filter((key) => !isDeepStrictEqual(old[key], now[key]));
    return [name, Object.fromEntries(keys.map((key) => [key, now[key] ?? null]))];
  });
  return Object.fromEntries(changed.filter(([, values]) => Object.keys(values).length > 0));
}

function expectedCounts({ counts, skipped = {} }) {
  const { updated = 0, unchanged = 0, merged = 0, filtered = 0 } = counts ?? {};
  const reasons = Object.values(skipped);
  const noMatch = reasons.filter((reason) => reason === 'no_match').length;
  const total = updated + unchanged + merged + filtered + reasons.length;
  return {
    total,
    processed: total,
    updated,
    unchanged,
    merged,
    filtered,
    noMatch,
    errors: reasons.length - noMatch,
  };
}

async function afterEarlierJobs(account, { earlier, ...own }) {
  const { corrects, ...options } = own.options ?? {};
  const ids = [];
  for (const { undone, ...job } of earlier) {
    const { id } = await runJob(site, account, { ...own, options, ...job });
    if (undone) await (await site.client.startUndo(id)).wait();
    ids.push(id);
  }
  return runJob(site, account, { ...own, options: { ...options, corrects: ids[corrects - 1] } });
}

describe.each(Object.entries(groups))('%s', (_, cases) => {
  test.concurrent.each(cases.map((each) => [each.name, each]))('%s', async (_, each) => {
    const names = Object.keys(world.friends);
    const friends = names.map((name) => ({ ...world.friends[name], ...each.friends?.[name] }));
    const account = await createAccount(site, {
      friends,
      attributes: { ...world.attributes, ...each.defines },
    });
    const other = await createAccount(site, { friends: Object.values(world.otherAccount) });
    const [before, otherBefore] = [await friendsOf(site, account), await friendsOf(site, other)];
    const file = each.workbook
      ? readFileSync(new URL(`../${each.workbook}`, import.meta.url))
      : saved(each.file, each.saveAs);
    if (each.earlier) {
      const job = await afterEarlierJobs(account, each);
      expect(job.stats.error?.code).toBe(each.error);
      expect(differences(names, before, await friendsOf(site, account))).toEqual(each.changes ?? {});
      expect(await friendsOf(site, other)).toEqual(otherBefore);
      return;
    }
    const id = await createJob(site, account, { ...each, file });
    const logged = { ...each.skipped, ...each.logged };
    const { updated, ...counts } = expectedCounts(each);

    await site.publish({ importMappingJobId: id, options: { ...each.options, dryRun: true } });
    const checked = await jobWhen(site, id, 'to be checked', (job) => job.validation);
    expect(checked).toMatchObject({
      status: 'pending',
      stats: null,
      validation: { ...counts, willUpdate: updated },
    });
    expect(checked.validation.error?.code).toBe(each.error);
    expect(await skippedRows(site, checked.validation.error_log_path)).toEqual(logged);
    expect(await friendsOf(site, account)).toEqual(before);

    await site.publish({ importMappingJobId: id, options: each.options });
    const job = await endedJob(site, id);
    expect(job.stats.error?.code).toBe(each.error);
    expect(job).toMatchObject({
      status: each.error ? 'failed' : (each.status ?? 'success'),
      stats: { ...counts, updated },
    });
    const logPath =
      each.skipped || each.logged ? `private/${account.hash}/import-mapping/error_${id}.csv` : null;
    expect([job.error_log_path, job.stats.error_log_path ?? null]).toEqual([logPath, logPath]);
    expect(await skippedRows(site, logPath)).toEqual(logged);
    expect(differences(names, before, await friendsOf(site, account))).toEqual(each.changes ?? {});
    expect(await friendsOf(site, other)).toEqual(otherBefore);
    expect(await automationsFired(site, account)).toBe(0);
  });
});
