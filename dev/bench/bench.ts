import { join } from 'node:path';
import type { Env } from '../site/processes.js';
import { type Population, seedTemplate } from './friends.js';
import { Trial } from './trial.js';
import { type FILES, tableOf, writeCsv } from './workload.js';

/** What the scenarios share. One compares itself with those that ran before it in the same process. */
export class Bench {
  readonly seen: { bare?: number; friendmap?: number; checksum?: string } = {};
  private readonly seeded = new Set<string>();

  constructor(
    readonly servers: Env,
    readonly dir: string,
    readonly rows: number,
  ) {}

  async trial<T>(
    use: (trial: Trial) => Promise<T>,
    { friends = this.rows, population = 'plain' }: { friends?: number; population?: Population } = {},
  ): Promise<T> {
    const template = `${population}_${friends}`;
    if (!this.seeded.has(template))
      await seedTemplate(this.servers.DATABASE_URL ?? '', template, population, friends);
    this.seeded.add(template);
    return Trial.run(this.servers, template, use);
  }

  async csv(kind: keyof typeof FILES, rows = this.rows, friends = rows): Promise<string> {
    const path = join(this.dir, `${kind}-${rows}.csv`);
    await writeCsv(path, tableOf(kind, rows, friends));
    return path;
  }
}
