import { spawnSync } from 'node:child_process';
import { chmodSync, chownSync, copyFileSync, existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { unprivilegedFolder } from './folders.js';
import { run, which } from './installers.js';
import { freePort, LOOPBACK } from './ports.js';
import { findOrInstall, type Program } from './programs.js';
import { type Server, startServer } from './server.js';

export type PostgresServer = Server<{ DATABASE_URL: string }>;

const DEBIAN_ROOT = '/usr/lib/postgresql';
const LOCALE = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';

const POSTGRES: Program = {
  name: 'postgres',
  locate: () => which('postgres') ?? which('postgres', packagedBinDirs()),
  apt: ['postgresql'],
  conda: 'postgresql',
  brew: 'postgresql',
};

/** `certificate` turns TLS on, and is the path of a .pem and a .key file without the ending. */
export async function startPostgres(
  dir: string,
  options: { settings?: Record<string, string>; certificate?: string } = {},
): Promise<PostgresServer> {
  const postgres = realpathSync(await findOrInstall(POSTGRES));
  const port = await freePort();
  const { home, user } = unprivilegedFolder(dir, 'postgres');
  const env = { LC_ALL: LOCALE };
  await run(
    join(dirname(postgres), 'initdb'),
    ['--pgdata', home, '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-sync'],
    { ...user, cwd: home, env: { PATH: process.env.PATH, ...env } },
  );
  if (options.certificate) {
    copyFileSync(`${options.certificate}.pem`, join(home, 'server.crt'));
    // Postgres takes only a key that is its own and nobody else's.
    const key = join(home, 'server.key');
    copyFileSync(`${options.certificate}.key`, key);
    chmodSync(key, 0o600);
    if (user) chownSync(key, user.uid, user.gid);
  }
  const settings = {
    ssl: options.certificate ? 'on' : 'off',
    listen_addresses: LOOPBACK,
    port,
    // No Unix socket: its path has a length limit that a deep clone would pass.
    unix_socket_directories: '',
    max_connections: 300,
    ...options.settings,
  };
  const flags = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  return startServer(port, databaseEnv(port), {
    name: 'Postgres',
    command: [postgres, '-D', home, ...flags],
    env,
    cwd: home,
    user,
    logFile: join(dir, 'postgres.log'),
    // TERM would wait for every client to leave.
    stopSignal: 'INT',
    probe: () => probePostgres(port),
  });
}

export function databaseEnv(port: number): PostgresServer['env'] {
  return { DATABASE_URL: `postgres://postgres@${LOOPBACK}:${port}/postgres` };
}

export async function probePostgres(port: number): Promise<void> {
  const client = new pg.Client({ connectionString: databaseEnv(port).DATABASE_URL, ssl: false });
  client.on('error', () => {});
  try {
    await client.connect();
    await client.query('select 1');
  } finally {
    await client.end();
  }
}

/** Debian keeps the server off PATH, in a folder per version. */
function packagedBinDirs(): string[] {
  const named = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' }).stdout?.trim();
  const versions = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).sort().reverse() : [];
  return [...(named ? [named] : []), ...versions.map((version) => join(DEBIAN_ROOT, version, 'bin'))];
}
