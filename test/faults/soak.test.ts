// Small jobs under randomly timed faults, each compared with an undisturbed run.
// SOAK_FAULTS says how many faults must strike. SOAK_SEED gives the files, and the faults' order and timing.
import { en, Faker } from '@faker-js/faker';
import { expect, test } from 'vitest';
import { Site } from '../../dev/site/site.js';
import { useLine } from '../support/stand-ins.js';
import { proxyFor, useServers } from './servers.js';
import { decksOf, strike } from './soak-faults.js';
import { randomRounds } from './soak-rounds.js';

const FAULTS = Number(process.env.SOAK_FAULTS || 35);
const SEED = Number(process.env.SOAK_SEED || 1);
const AT_ONCE = ['adding', 'adding', 'combining', 'combining', 'orders', 'late', 'friends'];

/** Holds each chunk open for a while without using a core, so that faults land in the middle of one. */
const SLOW_WRITES = `
  create function dawdle() returns trigger language plpgsql as 'begin perform pg_sleep(0.015); return null; end';
  create trigger dawdle after insert or update on line_user for each row
    when (current_setting('application_name') like 'friendmap%') execute function dawdle()`;

const servers = useServers();
const line = useLine();

test('jobs under random faults end as undisturbed ones do', {
  timeout: 240_000 + FAULTS * 5000,
}, async (context) => {
  console.log(`Soak: SOAK_SEED=${SEED} SOAK_FAULTS=${FAULTS}`);
  const faker = new Faker({ locale: en, seed: SEED });
  line.channel('soak', (id) => (id.endsWith('7') ? 404 : 200));
  const settings = { CHUNK_SIZE: '15', IMPORT_LANES: '2', LINE_API_URL: await line.url };
  const site = await Site.create(servers.env, settings);
  context.onTestFinished(() => site.close(), 60_000);
  await site.sql(SLOW_WRITES);

  const proxies = {
    postgres: await proxyFor(context, site, 'DATABASE_URL'),
    temporal: await proxyFor(context, site, 'TEMPORAL_ADDRESS'),
    s3: await proxyFor(context, site, 'AWS_ENDPOINT_URL_S3'),
    rabbit: await proxyFor(context, site, 'AMQP_URL'),
  };
  const proxied = Object.assign({}, ...Object.values(proxies).map(({ env }) => env));
  const startWorker = () => site.start('worker', proxied);
  const [, ...workers] = await Promise.all([site.start('bridge', proxied), startWorker(), startWorker()]);

  const rounds = randomRounds(faker, 'soak');
  const undisturbed = Object.fromEntries(
    await Promise.all(
      Object.entries(rounds).map(async ([name, round]) => [name, await round(site, new Set())]),
    ),
  );
  for (const { status, counts, log, before, friends, undone } of [
    undisturbed.adding,
    undisturbed.combining,
  ]) {
    expect(status).toBe('partial');
    expect(Math.min(counts.updated, counts.merged, log.length)).toBeGreaterThan(5);
    expect(friends[0].custom_attribute.points).toBe(1.25);
    expect(undone).toEqual(before);
  }
  const { orders } = undisturbed;
  expect(Math.min(...Object.values(orders.counts[1].orders))).toBeGreaterThan(3);
  expect(orders).toMatchObject({ undone: orders.before, remembered: [] });
  expect(undisturbed.late).toMatchObject({ friends: orders.friends, undone: orders.before, remembered: [] });
  expect(undisturbed.friends).toMatchObject({ status: 'completed', total_processed: 100 });

  const work = new Set();
  const compared = Object.fromEntries(Object.keys(rounds).map((name) => [name, 0]));
  let isOver = false;
  const repeat = async (name) => {
    while (!isOver) {
      expect(await rounds[name](site, work), `${name}, with SOAK_SEED=${SEED}`).toEqual(undisturbed[name]);
      compared[name]++;
    }
  };
  const end = () => {
    isOver = true;
  };
  const began = Date.now();
  const decks = decksOf({ site, proxies, workers, startWorker, work });
  const [figures] = await Promise.all([
    strike(site, decks, { count: FAULTS, faker, hasFailed: () => isOver }).finally(end),
    Promise.all(AT_ONCE.map(repeat)).finally(end),
  ]);
  console.log('Soak:', {
    seed: SEED,
    seconds: Math.round((Date.now() - began) / 1000),
    ...figures,
    compared,
  });
});
