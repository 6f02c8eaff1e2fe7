// The tarball, installed outside the checkout as a user would install it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import semver from 'semver';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import type { Site } from '../../dev/site/site.js';
import { createAccount, createJob, friendsOf, tierFile } from '../support/cms.js';
import { emptySite, projectFile } from '../support/operator.js';

const CHECKOUT = resolve(fileURLToPath(new URL('../..', import.meta.url)));
const manifest = JSON.parse(projectFile('package.json'));
let home: string;
let site: Site;

const run = (command, args, options = {}) => promisify(execFile)(command, args, { cwd: home, ...options });
const bin = () => join(home, 'node_modules/.bin/friendmap');
const env = (more = {}) => ({ PATH: process.env.PATH, ...site.env, ...more });

/** Each of our ranges in turn, as semver would not see that two of a package's ranges join up. */
const covers = (range) => manifest.engines.node.split('||').every((ours) => semver.subset(ours, range));

async function start(command, ready, more = {}) {
  const child = spawn(bin(), [command], { cwd: home, env: env(more) });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL') && closed);
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  await until(ready, () => log.includes(ready) || child.exitCode !== null);
  expect(log).toContain(ready);
}

beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'friendmap-package-'));
  site = await emptySite();
  // Packed from a copy without `prepare`, which some npm releases run whatever they are told: other tests use dist.
  const copy = join(home, 'source');
  const skipped = ['node_modules', '.local', '.git'].map((name) => join(CHECKOUT, name));
  await cp(CHECKOUT, copy, { recursive: true, filter: (path) => !skipped.includes(path) });
  await writeFile(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  await run('npm', ['pack', '--pack-destination', home], { cwd: copy });
  await rm(copy, { recursive: true });

  await writeFile(join(home, 'package.json'), '{"private": true, "type": "module"}');
  const tarball = `./friendmap-${manifest.version}.tgz`;
  await run('npm', ['install', tarball, '--prefer-offline', '--no-audit', '--no-fund', '--engine-strict']);
  await run(bin(), ['migrate', '--cms'], { env: env() });
}, 400_000);

afterAll(() => Promise.all([site?.close(), rm(home, { recursive: true, force: true })]));

test('holds no development code, and no path of the machine that built it', async () => {
  const root = join(home, 'node_modules/friendmap');
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(root.length + 1))
    .filter((path) => !path.startsWith('node_modules/'));
  expect(files).toEqual(
    expect.arrayContaining(['LICENSE', 'dist/workflow-bundle.js', 'dist/db/cms/tables/line_user.sql']),
  );
  expect(files.filter((path) => /(^|\/)(dev|test)\/|\.test\.|(?<!\.d)\.tsx?$/.test(path))).toEqual([]);

  const telling = [];
  for (const path of files) {
    const text = await readFile(join(root, path), 'utf8');
    const sourceMap = /sourceMappingURL=data:[^,]+,([\w+/=]+)\s*$/.exec(text)?.[1] ?? '';
    if (`${text}${Buffer.from(sourceMap, 'base64')}`.includes(`${CHECKOUT}/`)) telling.push(path);
  }
  expect(telling).toEqual([]);
});

test('holds every example and table that its manual names', async () => {
  const root = join(home, 'node_modules/friendmap');
  const pages = (await readdir(join(root, 'docs'))).filter((name) => name.endsWith('.md'));
  const manual = ['README.md', ...pages.map((name) => `docs/${name}`)].map(projectFile).join('\n');
  const named = new Set(manual.match(/examples\/[\w-]+\.\w+|db\/cms\/tables/g));
  expect(named.size).toBeGreaterThan(15);
  expect([...named].filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test('allows no version of Node that a dependency excludes', () => {
  const { packages } = JSON.parse(projectFile('package-lock.json'));
  const excluding = Object.entries(packages).filter(
    ([, { engines }]) => engines?.node && !covers(engines.node),
  );
  expect(excluding.map(([path, { engines }]) => `${path}: ${engines.node}`)).toEqual([]);
});

test('runs an import from the command line, and one from a typed program that loads no worker', async () => {
  await start('worker', 'Worker ready');
  const account = await createAccount(site, { friends: 2 });
  await writeFile(join(home, 'customers.csv'), tierFile(2));
  const flags = [
    '--account',
    String(account.id),
    '--key',
    'Phone=mobile_no',
    '--map',
    'Tier=custom.tier',
    '--json',
  ];
  const imported = await run(bin(), ['import', 'customers.csv', ...flags], { env: env() });
  expect(JSON.parse(imported.stdout)).toMatchObject({ status: 'success', stats: { updated: 2 } });

  const jobId = await createJob(site, account, { file: tierFile(2, () => 'Gold') });
  await writeFile(
    join(home, 'program.ts'),
    `import { createRequire } from 'node:module';
     import { type Ending, FriendmapClient } from 'friendmap/client';
     const client = FriendmapClient.fromEnvironment();
     // @ts-expect-error An id is a number.
     const wrong = () => client.startImport('12');
     const ending: Ending = await (await client.startImport(${jobId})).wait();
     await client.close();
     console.log(JSON.stringify({ ending, loaded: Object.keys(createRequire(import.meta.url).cache) }));`,
  );
  const tsc = join(CHECKOUT, 'node_modules/typescript/bin/tsc');
  await run(process.execPath, [tsc, 'program.ts', '--strict', '--module', 'nodenext']);
  const { ending, loaded } = JSON.parse((await run(process.execPath, ['program.js'], { env: env() })).stdout);
  expect(ending).toMatchObject({ ending: 'finished', status: 'success' });
  expect(loaded.join()).toContain('@temporalio/client');
  expect(
    loaded.filter((path) => /@temporalio\/(worker|core-bridge)|\/(pg|amqplib|@aws-sdk)\//.test(path)),
  ).toEqual([]);
  expect(await friendsOf(site, account)).toMatchObject(Array(2).fill({ custom_attribute: { tier: 'Gold' } }));
});

test('serves the page', async () => {
  const port = await freePort();
  await start('api', 'API ready', { API_PORT: String(port), API_SECRET: 'x'.repeat(32) });
  const get = (path) => fetch(new URL(path, `http://127.0.0.1:${port}`));
  const page = await (await get('/')).text();
  const assets = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
  expect(assets).toContain('main.js');
  for (const path of [...assets, '/healthz', '/readyz']) expect((await get(path)).status, path).toBe(200);
});
