// A whole installation for a test or the benchmark, on servers that it may share. It plays the part of cms-api.
import { randomBytes } from 'node:crypto';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { GetObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { Client, Connection } from '@temporalio/client';
import { type ConfirmChannel, connect } from 'amqplib';
import pg from 'pg';
import { FriendmapClient } from '../../client/index.js';
import { type Env, Friendmap } from './processes.js';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const READY = { worker: 'Worker ready', bridge: 'Consuming', api: 'API ready' };

export class Site {
  /** Names the database, the queues and the Temporal namespace, so that sites never meet. */
  readonly name = `site_${randomBytes(5).toString('hex')}`;
  readonly env: Env;
  readonly pool: pg.Pool;
  readonly client: FriendmapClient;
  readonly s3: S3Client;
  readonly processes: Friendmap[] = [];

  private constructor(
    private readonly servers: Env,
    settings: Env,
  ) {
    const database = new URL(servers.DATABASE_URL ?? '');
    database.pathname = this.name;
    this.env = {
      ...servers,
      DATABASE_URL: database.href,
      TEMPORAL_NAMESPACE: this.name,
      TEMPORAL_CONFIG_FILE: '/nonexistent',
      MAPPING_QUEUE: `${this.name}.mapping`,
      FRIEND_IMPORT_QUEUE: `${this.name}.friends`,
      // Some tests wait for it.
      UPKEEP_SECONDS: '60',
      // No test may reach the real LINE.
      LINE_API_URL: 'http://127.0.0.1:9',
      ...settings,
    };
    this.pool = new pg.Pool({ connectionString: database.href }).on('error', () => {});
    const connection = Connection.lazy({ address: servers.TEMPORAL_ADDRESS });
    this.client = new FriendmapClient(new Client({ connection, namespace: this.name }));
    this.s3 = new S3Client({
      endpoint: servers.AWS_ENDPOINT_URL_S3,
      region: servers.AWS_REGION,
      credentials: {
        accessKeyId: servers.AWS_ACCESS_KEY_ID ?? '',
        secretAccessKey: servers.AWS_SECRET_ACCESS_KEY ?? '',
      },
      forcePathStyle: true,
      requestChecksumCalculation: 'WHEN_REQUIRED',
    });
  }

  /** Creates the database and the namespace and, unless told not to, runs `migrate --cms`. */
  static async create(
    servers: Env,
    settings: Env = {},
    { migrate = true, template = 'template1' } = {},
  ): Promise<Site> {
    const site = new Site(servers, settings);
    await site.administer(`create database ${site.name} template ${template}`);
    await site.client.temporal.workflowService.registerNamespace({
      namespace: site.name,
      workflowExecutionRetentionPeriod: { seconds: 86_400 as never },
    });
    const migrated = migrate ? await site.run(['migrate', '--cms']) : undefined;
    if (migrated?.status) throw new Error(`friendmap migrate failed:\n${migrated.stderr}`);
    return site;
  }

  spawn(args: string[], settings: Env = {}): Friendmap {
    const friendmap = new Friendmap(args, { ...this.env, ...settings });
    this.processes.push(friendmap);
    return friendmap;
  }

  /** Starts a long-running process, and waits until it is ready. */
  async start(command: keyof typeof READY, settings: Env = {}): Promise<Friendmap> {
    const friendmap = this.spawn([command], settings);
    await friendmap.logged(READY[command]);
    return friendmap;
  }

  async run(
    args: string[],
    { settings, input = '' }: { settings?: Env; input?: string } = {},
  ): Promise<{ status: number | null; stdout: string; stderr: string }> {
    const friendmap = this.spawn(args, settings);
    friendmap.process.stdin?.on('error', () => {}).end(input);
    return { status: await friendmap.exited, stdout: friendmap.stdout, stderr: friendmap.stderr };
  }

  async sql<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.pool.query<Row>(text, values)).rows;
  }

  async putFile(path: string, body: string | Buffer | Readable): Promise<void> {
    await new Upload({
      client: this.s3,
      params: { Bucket: this.env.S3_BUCKET, Key: path, Body: body },
    }).done();
  }

  async getFile(path: string): Promise<Buffer> {
    const { Body } = await this.s3.send(new GetObjectCommand({ Bucket: this.env.S3_BUCKET, Key: path }));
    return buffer(Body as Readable);
  }

  async rabbit<T>(use: (channel: ConfirmChannel) => Promise<T>): Promise<T> {
    const rabbit = await connect(this.env.AMQP_URL ?? '');
    try {
      const channel = await rabbit.createConfirmChannel();
      const result = await use(channel);
      await channel.waitForConfirms();
      await channel.close();
      return result;
    } finally {
      await rabbit.close();
    }
  }

  /** An object goes as JSON, to the queue that its id belongs to; text goes as it is, to the mapping queue. */
  async publish(message: object | string): Promise<void> {
    const forFriends = typeof message === 'object' && 'lineUserImportId' in message;
    const queue = (forFriends ? this.env.FRIEND_IMPORT_QUEUE : this.env.MAPPING_QUEUE) ?? '';
    const body = Buffer.from(typeof message === 'string' ? message : JSON.stringify(message));
    await this.rabbit(async (channel) => {
      await channel.assertQueue(queue, { durable: true });
      channel.sendToQueue(queue, body, { persistent: true, contentType: 'application/json' });
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.processes.map((friendmap) => friendmap.stop()));
    // Or it would go on firing, on a server that other sites share. There is none if no worker ran.
    const upkeep = this.client.temporal.schedule.getHandle(`${this.client.taskQueue}-upkeep`);
    await upkeep.delete().catch(() => {});
    await Promise.all([this.pool.end(), this.client.close()]);
    this.s3.destroy();
    await this.administer(`drop database ${this.name} with (force)`);
  }

  private async administer(statement: string): Promise<void> {
    const admin = new pg.Client(this.servers.DATABASE_URL);
    await admin.connect();
    await admin.query(statement).finally(() => admin.end());
  }
}
