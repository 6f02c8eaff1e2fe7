// Imports examples/customers.csv with the real CLI, on private servers. With --stay they stay up, and the API too.
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { createSampleAccount } from './sample-data.js';
import { SAMPLE_MAPPING_FLAGS } from './samples/customers.js';
import { freePort, scratchDir, startPostgres, startTemporal } from './servers/index.js';
import { httpOk, startProcess } from './servers/process.js';

type Settings = Record<string, string>;

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SAVED_NAME = 'nightly';
const CLI = join(ROOT, 'dist/cli/main.js');
/** Matches the name of every variable that friendmap or its libraries read. */
const SETTING_NAME =
  /^(DATABASE_URL|PG(HOST|PORT|USER|PASS|DATABASE|SSL|OPTIONS)\w*|CMS_SCHEMA|TEMPORAL_\w+|AMQP_URL|MAPPING_QUEUE|FRIEND_IMPORT_QUEUE|S3_BUCKET|STORAGE_DIR|COUNTRY|TIME_ZONE|LEGACY_ENCODING|MESSAGE_LANGUAGE|DUPLICATES|WRITABLE_FIELDS|WEBHOOK_(URL|SECRET)|LINE_(API_URL|REQUESTS_PER_SECOND)|CHUNK_SIZE|IMPORT_LANES|WORKER_SLOTS|UPKEEP_SECONDS|LOG_LEVEL|API_(SECRET|HOST|PORT|URL)|HEALTH_(HOST|PORT)|METRICS_PORT)$/;

for (const name of Object.keys(process.env)) {
  if (SETTING_NAME.test(name)) delete process.env[name];
}

const dir = scratchDir('demo');
const started: { stop(): Promise<void> }[] = [];
let exiting: Promise<never> | undefined;

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => exit(128 + constants.signals[signal]));
}
try {
  await demo(process.argv.includes('--stay'));
  await exit(0);
} catch (error) {
  if (!exiting) console.error(error instanceof Error ? error.message : error);
  await exit(1);
}

async function demo(stay: boolean): Promise<void> {
  console.error('Starting Postgres and Temporal.');
  const starts = [startPostgres(dir).then(stopAtExit), startTemporal(dir).then(stopAtExit)] as const;
  // Both first, so that one's failure doesn't cut the other's install short.
  await Promise.allSettled(starts);
  const [postgres, temporal] = await Promise.all(starts);
  const settings = { ...postgres.env, ...temporal.env, ...(await privateFiles()) };

  await friendmapQuietly(settings, 'migrate', '--cms');
  const account = String(await createSampleAccount(postgres.env.DATABASE_URL));
  const worker = await startService('worker', settings);
  const importCall = ['import', 'examples/customers.csv', '--account', account, ...SAMPLE_MAPPING_FLAGS];
  await Promise.race([friendmapAloud(settings, ...importCall), worker.failure()]);
  if (!stay) return;

  const [job] = JSON.parse(await friendmapQuietly(settings, 'jobs', '--account', account, '--json'));
  await friendmapQuietly(settings, 'save', SAVED_NAME, '--from', String(job.id));
  const { folder } = JSON.parse(
    await friendmapQuietly(settings, 'watch', SAVED_NAME, '--account', account, '--json'),
  );
  const halfFile = join(dir, 'storage', folder, 'half.csv');

  const apiSettings = {
    ...settings,
    API_SECRET: randomBytes(32).toString('hex'),
    API_PORT: String(await freePort()),
  };
  const api = await startService('api', apiSettings, `http://127.0.0.1:${apiSettings.API_PORT}/healthz`);
  const { link } = JSON.parse(
    await friendmapQuietly(apiSettings, 'token', '--account', account, '--export', '--define', '--json'),
  );
  console.log(`
Import page:      ${link}
Temporal Web UI:  ${temporal.uiUrl}
Logs:             ${dir}

To use the command line, in another terminal:

  source ${quote(await writeEnvFile(apiSettings))}
  friendmap jobs --account ${account}

That import is saved as "${SAVED_NAME}", and its folder is watched. To see half a file held, within two minutes:

  head -1500 ${quote(join(ROOT, 'examples/customers.csv'))} > ${quote(halfFile)}
  friendmap saved ${SAVED_NAME} --account ${account}

Ctrl-C stops everything and deletes the database.`);
  await Promise.race([worker.failure(), api.failure()]);
}

async function privateFiles(): Promise<Settings> {
  const files = { STORAGE_DIR: join(dir, 'storage'), TEMPORAL_CONFIG_FILE: join(dir, 'temporal.toml') };
  await mkdir(files.STORAGE_DIR, { mode: 0o700 });
  // Empty, in place of the user's own, which may name a real cluster and its keys.
  await writeFile(files.TEMPORAL_CONFIG_FILE, '[profile.default]\n');
  return files;
}

async function friendmapQuietly(settings: Settings, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...args], { cwd: dir, env: settings });
  return stdout;
}

async function friendmapAloud(settings: Settings, ...args: string[]): Promise<void> {
  console.error(`\n$ friendmap ${args.map(quote).join(' ')}\n`);
  const { TERM, NO_COLOR } = process.env;
  const env = { TERM, NO_COLOR, ...settings };
  const child = spawn(process.execPath, [CLI, ...args], { cwd: ROOT, env, stdio: 'inherit' });
  stopAtExit({ stop: async () => void child.kill() });
  const [status] = await once(child, 'exit');
  if (status !== 0) throw new Error(`friendmap ${args[0]} failed. The logs are in ${dir}.`);
}

async function startService(
  command: string,
  settings: Settings,
  healthUrl?: string,
): Promise<{ failure(): Promise<never> }> {
  const service = await startProcess({
    name: `friendmap ${command}`,
    command: [process.execPath, CLI, command],
    env: settings,
    cwd: dir,
    logFile: join(dir, `${command}.log`),
    probe: healthUrl ? () => httpOk(healthUrl) : undefined,
  });
  stopAtExit(service);
  return { failure: async () => Promise.reject(await service.ended) };
}

async function writeEnvFile(settings: Settings): Promise<string> {
  const file = join(dir, 'env.sh');
  const lines = [
    `for name in $(env | cut -d= -f1 | grep -E '${SETTING_NAME.source}'); do unset "$name"; done`,
    ...Object.entries(settings).map(([name, value]) => `export ${name}=${quote(value)}`),
    // npx would build the package anew, under the running processes.
    `friendmap() { ${quote(process.execPath)} ${quote(CLI)} "$@"; }`,
  ];
  await writeFile(file, `${lines.join('\n')}\n`, { mode: 0o600 });
  return file;
}

function quote(word: string): string {
  return /^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function stopAtExit<T extends { stop(): Promise<void> }>(thing: T): T {
  started.push(thing);
  return thing;
}

/** Stops things in the reverse of their start, so that the worker goes before its servers. */
function exit(status: number): Promise<never> {
  exiting ??= (async () => {
    for (const thing of started.toReversed()) await thing.stop();
    process.exit(status);
  })();
  return exiting;
}
