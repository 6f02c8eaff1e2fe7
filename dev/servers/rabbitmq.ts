import { writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { connect } from 'amqplib';
import { freshFolder } from './folders.js';
import { run, which } from './installers.js';
import { freePort, LOOPBACK } from './ports.js';
import { startProcess } from './process.js';
import { findOrInstall, type Program } from './programs.js';
import { type Server, startServer } from './server.js';

const RABBITMQ: Program = {
  name: 'rabbitmq-server',
  // What Debian puts on PATH is a wrapper that insists on the system's user and folders.
  locate: () => which('rabbitmq-server', ['/usr/lib/rabbitmq/bin']) ?? which('rabbitmq-server'),
  apt: ['rabbitmq-server'],
  conda: 'rabbitmq-server',
  brew: 'rabbitmq',
};

/** `definitions` are users, vhosts and permissions in RabbitMQ's own format. They must include guest's. */
export async function startRabbitMq(
  dir: string,
  { definitions }: { definitions?: object } = {},
): Promise<Server<{ AMQP_URL: string }>> {
  const rabbitmq = await findOrInstall(RABBITMQ);
  const [port, distributionPort, epmdPort] = [await freePort(), await freePort(), await freePort()];
  const home = freshFolder(dir, 'rabbitmq');
  const settings = [`listeners.tcp.1 = ${LOOPBACK}:${port}`];
  if (definitions) {
    await writeFile(join(home, 'definitions.json'), JSON.stringify(definitions));
    settings.push(`load_definitions = ${join(home, 'definitions.json')}`);
  }
  await writeFile(join(home, 'rabbitmq.conf'), `${settings.join('\n')}\n`);
  await writeFile(join(home, 'enabled_plugins'), '[].\n');
  const env = {
    PATH: [dirname(rabbitmq), process.env.PATH].join(delimiter),
    HOME: home,
    LANG: 'C.UTF-8',
    ERL_EPMD_PORT: String(epmdPort),
    // Left alone, Erlang starts an epmd that stays for good, and listens on every interface.
    ERL_AFLAGS: '-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}',
    RABBITMQ_NODENAME: 'rabbit@localhost',
    RABBITMQ_DIST_PORT: String(distributionPort),
    RABBITMQ_CONF_ENV_FILE: join(home, 'rabbitmq-env.conf'),
    RABBITMQ_CONFIG_FILE: join(home, 'rabbitmq.conf'),
    RABBITMQ_CONFIG_FILES: join(home, 'conf.d'),
    RABBITMQ_ADVANCED_CONFIG_FILE: join(home, 'advanced.config'),
    RABBITMQ_ENABLED_PLUGINS_FILE: join(home, 'enabled_plugins'),
    RABBITMQ_MNESIA_BASE: join(home, 'data'),
    RABBITMQ_LOG_BASE: home,
    RABBITMQ_LOGS: '-',
    RABBITMQ_SCHEDULER_BIND_TYPE: 'u',
  };
  const shared = { env, cwd: home, logFile: join(dir, 'rabbitmq.log') };
  const epmd = await startProcess({
    ...shared,
    name: 'epmd',
    command: ['epmd', '-address', LOOPBACK],
    probe: () => run('epmd', ['-names'], { env }),
  });
  const AMQP_URL = `amqp://guest:guest@${LOOPBACK}:${port}`;
  try {
    const server = await startServer(
      port,
      { AMQP_URL },
      {
        ...shared,
        name: 'RabbitMQ',
        command: [rabbitmq],
        probe: async () => (await connect(AMQP_URL)).close(),
      },
    );
    return { ...server, stop: () => server.stop().finally(epmd.stop) };
  } catch (error) {
    await epmd.stop();
    throw error;
  }
}
