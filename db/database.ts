import pg from 'pg';
import { fromServer } from '../vocabulary/servers.js';

export type CmsTable =
  | 'line_oa'
  | 'line_user'
  | 'attribute_definition'
  | 'import_mapping_job'
  | 'line_user_import'
  | 'line_user_import_detail'
  | 'system_module';

function fail(error: unknown): never {
  throw fromServer('postgres', error);
}

/** Runs statements, each by itself or all in one transaction. */
export class Sql<Connection extends pg.Pool | pg.PoolClient = pg.Pool | pg.PoolClient> {
  constructor(
    private readonly connect: () => Connection,
    readonly cmsSchema: string,
  ) {}

  get connection(): Connection {
    return this.connect();
  }

  cms(table: CmsTable): string {
    return `${pg.escapeIdentifier(this.cmsSchema)}.${table}`;
  }

  async rows<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.connection.query(text, values).catch(fail)).rows;
  }

  async first<Row extends object>(text: string, values?: unknown[]): Promise<Row | undefined> {
    return (await this.rows<Row>(text, values))[0];
  }

  async exists(text: string, values?: unknown[]): Promise<boolean> {
    return (await this.rows(text, values)).length > 0;
  }

  /** For a statement that always gives a row. */
  async one<Row extends object>(text: string, values?: unknown[]): Promise<Row> {
    const row = await this.first<Row>(text, values);
    if (!row) throw new RangeError('The statement gave no row');
    return row;
  }

  /** Gives the number of rows that the statement touched. */
  async run(text: string, values?: unknown[]): Promise<number> {
    return (await this.connection.query(text, values).catch(fail)).rowCount ?? 0;
  }
}

export type Transaction = Sql<pg.PoolClient>;

export interface TransactionOptions {
  /** Every statement sees the database as the first did. */
  snapshot?: boolean;
  /** Set for this transaction alone, which is what keeps them safe behind PgBouncer. */
  settings?: Record<string, string>;
  /** Drops the connection, which ends even a long statement. */
  signal?: AbortSignal;
}

const EVERY_TRANSACTION = {
  // A worker that is frozen or gone holds nobody up.
  idle_in_transaction_session_timeout: '10s',
  jit: 'off',
};

/** The same, for settings that not every Postgres takes. */
const WHERE_KNOWN = `select name, value from (values
  -- Ends the statement of a client that has gone. Postgres refuses it on Windows, and version 14 outside Linux.
  ('client_connection_check_interval', '1s',
    version() ~* 'linux' or version() !~* '^PostgreSQL 14|visual c|msvc|mingw|windows'),
  -- From version 17 on. A file is read in one transaction, which would run into the limit on every try.
  ('transaction_timeout', '0', current_setting('transaction_timeout', true) is not null)
) setting (name, value, is_known) where is_known`;

const READ_ONLY = '25006';

// Counts and the ids of jobs and accounts fit a number. Friends' ids may not, so they are always read as text.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export class Database extends Sql<pg.Pool> {
  private knownSettings: { name: string; value: string }[] | undefined;

  constructor(options: {
    url: string;
    cmsSchema: string;
    connections: number;
    onLostConnection: (error: Error) => void;
  }) {
    const pool = new pg.Pool({
      connectionString: options.url,
      max: options.connections,
      application_name: 'friendmap',
      connectionTimeoutMillis: 10_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      types,
    });
    // An error event without a listener ends the process. The pool repeats those of its idle clients.
    pool.on('connect', (client) =>
      client.on('error', (error) => options.onLostConnection(fromServer('postgres', error))),
    );
    pool.on('error', () => {});
    super(() => pool, options.cmsSchema);
  }

  async transaction<T>(work: (tx: Transaction) => Promise<T>, options: TransactionOptions = {}): Promise<T> {
    const { snapshot, settings, signal } = options;
    const client = await this.connection.connect().catch(fail);
    const drop = (): void => void client.connection.stream.destroy();
    signal?.addEventListener('abort', drop);
    let broken = false;
    let ended = false;
    // A stream that outlives its transaction must not reach the connection's next user.
    const connect = (): pg.PoolClient => {
      if (ended) throw new Error('The transaction has ended');
      return client;
    };
    try {
      signal?.throwIfAborted();
      const tx = new Sql(connect, this.cmsSchema);
      this.knownSettings ??= await tx.rows(WHERE_KNOWN);
      const sets = Object.entries({
        ...EVERY_TRANSACTION,
        ...Object.fromEntries(this.knownSettings.map(({ name, value }) => [name, value])),
        ...settings,
      }).map(([name, value]) => `set local ${name} = ${pg.escapeLiteral(value)};`);
      await tx.run(
        `begin isolation level ${snapshot ? 'repeatable read' : 'read committed'}; ${sets.join('')}`,
      );
      const result = await work(tx).finally(() => {
        ended = true;
      });
      await client.query('commit').catch(fail);
      return result;
    } catch (error) {
      // After a failover the old primary is a replica, and only a new connection finds the new one.
      broken = error instanceof pg.DatabaseError && error.code === READ_ONLY;
      await client.query('rollback').catch(() => {
        broken = true;
      });
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', drop);
      client.release(broken || signal?.aborted);
    }
  }

  close(): Promise<void> {
    return this.connection.end();
  }
}
