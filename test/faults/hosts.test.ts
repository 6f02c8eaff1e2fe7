// Servers that are set up more strictly than those that the other tests share.
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { examineQueues } from '../../cli/doctor/servers.js';
import { freePort, startRabbitMq, startS3 } from '../../dev/servers/index.js';
import { Friendmap, until } from '../../dev/site/processes.js';
import { withRabbit } from '../../workers/queues.js';
import { changed, servicesOf, useFolder } from '../support/operator.js';

const folder = useFolder('hosts');

/** No test here gets as far as needing Postgres or Temporal. */
async function spawn(command, settings) {
  const nowhere = `127.0.0.1:${await freePort()}`;
  const env = { DATABASE_URL: `postgres://${nowhere}/cms`, TEMPORAL_ADDRESS: nowhere, ...settings };
  const friendmap = new Friendmap([command], env);
  onTestFinished(() => friendmap.stop());
  return friendmap;
}

async function run(command, settings) {
  const friendmap = await spawn(command, settings);
  return { status: await friendmap.exited, stderr: friendmap.stderr };
}

async function startBridge(settings) {
  const bridge = await spawn('bridge', settings);
  await bridge.logged('Consuming');
  return bridge;
}

describe("RabbitMQ's permissions", () => {
  const QUEUES = { MAPPING_QUEUE: 'import_mapping_job', FRIEND_IMPORT_QUEUE: 'line_user_import' };
  const queues = '^(import_mapping_job|line_user_import)(\\.dlq)?$';
  const documented = { configure: queues, write: '^amq\\.default$', read: queues };
  const USERS = {
    guest: { configure: '.*', write: '.*', read: '.*' },
    documented,
    no_configure: { ...documented, configure: '^$' },
    no_write: { ...documented, write: '^$' },
    no_read: { ...documented, read: '^$' },
  };
  let rabbit: Awaited<ReturnType<typeof startRabbitMq>>;
  const as = (username) => ({ ...QUEUES, AMQP_URL: changed(rabbit.env.AMQP_URL, { username }) });

  beforeAll(async () => {
    const definitions = {
      vhosts: [{ name: '/' }],
      users: [...Object.keys(USERS), 'no_vhost'].map((name) => ({ name, password: 'guest', tags: [] })),
      permissions: Object.entries(USERS).map(([user, rights]) => ({ user, vhost: '/', ...rights })),
    };
    rabbit = await startRabbitMq(folder.path, { definitions });
  });
  afterAll(() => rabbit?.stop());
  // Once a user has declared the queues, none needs to configure them.
  beforeEach(() =>
    withRabbit(as('guest'), async (connection) => {
      const channel = await connection.createChannel();
      for (const queue of Object.values(QUEUES)) {
        for (const name of [queue, `${queue}.dlq`]) await channel.deleteQueue(name);
      }
    }),
  );

  test.each(['no_vhost', 'no_configure', 'no_write', 'no_read'])(
    'the bridge names AMQP_URL for %s',
    async (user) => {
      const { status, stderr } = await run('bridge', as(user));
      expect({ status, stderr }).toEqual({
        status: 2,
        stderr: expect.stringMatching(/AMQP_URL: .*permission/),
      });
      expect(stderr).not.toContain(user);
    },
  );

  test('those in the manual do for a dead letter, and pass the doctor, which misses either of the others', async () => {
    const services = servicesOf({ env: as('documented') });
    const bridge = await startBridge(as('documented'));
    await withRabbit(services.settings, async (connection) => {
      const channel = await connection.createConfirmChannel();
      channel.sendToQueue(QUEUES.MAPPING_QUEUE, Buffer.from('no JSON'));
      await until('a dead letter', () => channel.get(`${QUEUES.MAPPING_QUEUE}.dlq`));
    });
    expect(await bridge.stop('SIGTERM')).toBe(0);
    expect((await examineQueues(services)).filter(({ level }) => level === 'failure')).toEqual([]);
    for (const user of ['no_write', 'no_read']) {
      await expect(examineQueues(servicesOf({ env: as(user) }))).rejects.toThrow('lacks a permission');
    }
  });

  test('the bridge declares a deleted queue anew', async () => {
    const bridge = await startBridge({ ...as('documented'), FRIEND_IMPORT_QUEUE: '' });
    await withRabbit(as('guest'), async (connection) =>
      (await connection.createChannel()).deleteQueue(QUEUES.MAPPING_QUEUE),
    );
    await until('a second subscription', () => bridge.stderr.match(/Consuming/g).length === 2);
    expect(await bridge.stop('SIGTERM')).toBe(0);
  });
});

test('a worker names AWS_REGION when the storage answers 400 for it', async () => {
  const s3 = await startS3(folder.path, { region: 'ap-southeast-1' });
  onTestFinished(() => s3.stop());
  expect(await run('worker', { ...s3.env, AWS_REGION: 'us-west-2' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('AWS_REGION'),
  });
});
