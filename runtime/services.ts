import { RunClient } from '../client/run-client.js';
import { Database } from '../db/database.js';
import { keepSentFixes } from '../db/fixes.js';
import { keepStart } from '../db/runs/starts.js';
import { FolderStorage } from '../storage/folder.js';
import { S3Storage } from '../storage/s3.js';
import type { Storage } from '../storage/storage.js';
import { WrongSetting } from './errors.js';
import { log } from './log.js';
import { required, type Settings } from './settings.js';

/** The servers that friendmap works with. Each is set up at its first use, so a command needs only its own settings. */
export class Services {
  #db: Database | undefined;
  #storage: Storage | undefined;
  #client: RunClient | undefined;

  constructor(readonly settings: Settings) {}

  get db(): Database {
    this.#db ??= new Database({
      url: required(this.settings, 'DATABASE_URL'),
      cmsSchema: this.settings.CMS_SCHEMA,
      // A step holds one connection at a time.
      connections: this.settings.WORKER_SLOTS,
      onLostConnection: (err) => log.warn({ err }, 'Lost a connection to Postgres'),
    });
    return this.#db;
  }

  get storage(): Storage {
    this.#storage ??= openStorage(this.settings);
    return this.#storage;
  }

  get client(): RunClient {
    this.#client ??= RunClient.fromEnvironment(
      this.settings.DATABASE_URL
        ? {
            fixes: (...args) => keepSentFixes(this.db, ...args),
            start: (...args) => keepStart(this.db, ...args),
          }
        : undefined,
    );
    return this.#client;
  }

  /** Names a missing setting now rather than at first use. */
  need(...names: ('db' | 'storage')[]): void {
    for (const name of names) void this[name];
  }

  async close(): Promise<void> {
    await Promise.all([this.#db?.close(), this.#client?.close()]);
  }
}

function openStorage({ S3_BUCKET, STORAGE_DIR, AWS_ENDPOINT_URL_S3 }: Settings): Storage {
  if (S3_BUCKET) return new S3Storage(S3_BUCKET, { pathStyle: AWS_ENDPOINT_URL_S3 !== undefined });
  if (STORAGE_DIR) return new FolderStorage(STORAGE_DIR);
  throw new WrongSetting('S3_BUCKET or STORAGE_DIR must be set');
}
