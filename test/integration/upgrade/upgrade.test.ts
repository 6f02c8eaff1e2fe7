// What an earlier release leaves in Postgres, storage and Temporal carries on under this build.
// Each release is installed and upgraded once, for all the tests of this folder. Every test has accounts of its own.
import { afterAll, beforeAll, describe, expect, inject } from 'vitest';
import { Friendmap } from '../../../dev/site/processes.js';
import { Site } from '../../../dev/site/site.js';
import { buildRelease, RELEASES } from '../../support/releases.js';
import { useLine } from '../../support/stand-ins.js';
import { additions } from './additions.js';
import { forgetting } from './forgetting.js';
import { jobs } from './jobs.js';
import { savedImports } from './saved-imports.js';

const line = useLine();

describe.each(RELEASES)('after an upgrade from $version', (release) => {
  const upgrade = useUpgrade(release);
  jobs(upgrade);
  if (release.version === '0.1.0') return;
  additions(upgrade);
  savedImports(upgrade);
  forgetting(upgrade);
});

function useUpgrade(release) {
  let site: Site;
  let earlierCli: string;
  const [before, during] = [[], []];

  function earlier(...args) {
    const friendmap = new Friendmap(args, site.env, earlierCli);
    site.processes.push(friendmap);
    return friendmap;
  }

  async function answerOf(friendmap) {
    await friendmap.exited;
    expect(friendmap.stdout, friendmap.stderr).not.toBe('');
    const answer = JSON.parse(friendmap.stdout);
    expect(answer.error, friendmap.stderr).toBeUndefined();
    return answer;
  }

  beforeAll(async () => {
    earlierCli = await buildRelease(release);
    const settings = { CHUNK_SIZE: '8', IMPORT_LANES: '1', LINE_API_URL: await line.url };
    site = await Site.create(inject('servers'), settings, { migrate: false });
    const migration = earlier('migrate', '--cms');
    expect(await migration.exited, migration.stderr).toBe(0);
    const [worker, bridge] = [earlier('worker'), earlier('bridge')];
    await Promise.all([worker.logged('Worker ready'), bridge.logged('Consuming')]);
    await Promise.all(before.map((work) => work()));

    // The manual's steps: migrate, then replace the processes.
    const upgrade = await site.run(['migrate']);
    expect(upgrade.status, upgrade.stderr).toBe(0);
    await Promise.all(during.map((work) => work()));
    expect(await Promise.all([worker.stop('SIGTERM'), bridge.stop('SIGTERM')])).toEqual([0, 0]);
    await Promise.all([site.start('worker'), site.start('bridge')]);
  }, 400_000);
  afterAll(() => site?.close());

  return {
    release,
    line,
    site: new Proxy({} as Site, {
      get: (_, name) => (typeof site[name] === 'function' ? site[name].bind(site) : site[name]),
    }),
    /** The JSON of a command of this build, and of the earlier release. */
    ask: (...args) => answerOf(site.spawn([...args.map(String), '--json'])),
    askEarlier: (...args) => answerOf(earlier(...args.map(String), '--json')),
    /** Work for the earlier release, which it does side by side. */
    beforeUpgrade: (...works) => before.push(...works),
    /** Work for it between the migration and its replacement. */
    duringUpgrade: (...works) => during.push(...works),
  };
}
