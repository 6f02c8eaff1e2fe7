// A web shop's orders, a row for each item. Every export is a scenario.

import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type pg from 'pg';
import copyStreams from 'pg-copy-streams';

import { BEGIN } from './baselines.js';
import type { Bench } from './bench.js';
import { report, times } from './report.js';
import { BIG_ACCOUNT, phoneOf, type Row, SHUFFLE, writeCsv } from './workload.js';

const JOB = { mappings: [{ csvColumn: 'Total', target: 'custom.points', mode: 'add', per: 'Order' }] };
const OPTIONS = { where: [{ csvColumn: 'Status', in: ['completed'] }] };
const REGULARS = 5000;
const EARLIER_FILES = 999;

/** Two or three items an order, and one order in 20 cancelled. */
function* itemRows(rows: number, friends: number, firstOrder = 1001): Generator<Row> {
  yield ['Order', 'Status', 'Phone', 'Item', 'Total'];
  for (let index = 0; index < rows; index++) {
    const order = Math.floor(index / 2.5);
    const status = order % 20 === 7 ? 'cancelled' : 'completed';
    yield [
      `#${firstOrder + order}`,
      status,
      phoneOf((order * SHUFFLE) % friends),
      `Item ${index % 97}`,
      `${100 + (order % 900)}.50`,
    ];
  }
}

/** It counts each order once, keeps it, and adds only the difference. */
async function bareOrders(db: pg.PoolClient, path: string): Promise<void> {
  await db.query(`${BEGIN};
    create table kept (friend bigint, id text collate "C", amount numeric, primary key (friend, id));
    create temp table file (id text collate "C", status text, phone text, item text, total numeric) on commit drop`);
  await pipeline(
    createReadStream(path),
    db.query(copyStreams.from('copy file from stdin (format csv, header)')),
  );
  await db.query(`analyze file;
    with purchase as (
      select line_user.id as friend, file.id, coalesce(max(total) filter (where status = 'completed'), 0) as amount
      from file join line_user on line_oa_id = ${BIG_ACCOUNT} and mobile_no = phone group by 1, 2
    ), changed as (
      select purchase.*, purchase.amount - coalesce(kept.amount, 0) as difference
      from purchase left join kept using (friend, id) where purchase.amount <> coalesce(kept.amount, 0)
    ), saved as (
      insert into kept select friend, id, amount from changed on conflict (friend, id) do update set amount = excluded.amount
    )
    update line_user set updated_at = now(), custom_attribute = coalesce(custom_attribute, '{}')
      || jsonb_build_object('points', trim_scale(coalesce((custom_attribute ->> 'points')::numeric, 0) + difference))
    from (select friend, sum(difference) as difference from changed group by friend) summed where id = friend;
    commit`);
}

export async function orders(bench: Bench): Promise<void> {
  const path = join(bench.dir, 'orders.csv');
  await writeCsv(path, itemRows(bench.rows, bench.rows / 4));
  const [base, checksum] = await bench.trial(
    async (trial) =>
      [await trial.timeBaseline((db) => bareOrders(db, path)), await trial.checksum()] as const,
  );
  report('orders: bare SQL that keeps the ids', base);
  await bench.trial(async (trial) => {
    await trial.startFriendmap();
    const counted = bench.rows * 0.38;
    for (const [what, counts] of [
      ['orders: friendmap', { new: counted }],
      ['orders: the same file again', { countedBefore: counted }],
    ] as const) {
      const id = await trial.createJob(path, JOB);
      const seconds = await trial.timeJob(id, { orders: counts }, OPTIONS);
      await trial.report(what, { kind: 'import', id }, seconds, times(seconds, base, 'bare SQL'));
      if ((await trial.checksum()) !== checksum)
        throw new Error('friendmap and bare SQL wrote different totals');
    }
  });
}

/** One new order for each friend, before and after 999 copies of the first file's records. */
export async function thousandth(bench: Bench): Promise<void> {
  await bench.trial(
    async (trial) => {
      await trial.startFriendmap();
      async function medianOfFive(firstOrder: number): Promise<number> {
        const timings = [];
        for (let file = 0; file < 5; file++) {
          const path = join(bench.dir, 'regulars.csv');
          await writeCsv(path, itemRows(REGULARS * 2.5, REGULARS, firstOrder + file * REGULARS));
          timings.push(
            await trial.timeJob(
              await trial.createJob(path, JOB),
              { orders: { new: REGULARS * 0.95 } },
              OPTIONS,
            ),
          );
        }
        return timings.sort((a, b) => a - b)[2] ?? 0;
      }
      await medianOfFive(1_000_000);
      const first = await medianOfFive(2_000_000);
      report("a friend's first files", first);
      await trial.site.sql(`
        with original as (select * from friendmap.run order by id limit 1), copies as (
          insert into friendmap.run (kind, job_id, account_id, state, options, plan, finished_at)
          select kind, -copy, account_id, 'finished', options, plan, now() from original, generate_series(1, ${EARLIER_FILES}) copy returning id)
        insert into friendmap.memory (friend_id, run_id, target, id, amount, was)
        select friend_id, copies.id, target, memory.id || '-' || copies.id, amount, was
        from copies, friendmap.memory where run_id = (select id from original) order by friend_id`);
      for (const tidy of ['vacuum (analyze) friendmap.memory, friendmap.run', 'checkpoint'])
        await trial.site.sql(tidy);
      const later = await medianOfFive(3_000_000);
      report("a friend's thousandth files", later, times(later, first, 'the first'));
    },
    { friends: REGULARS },
  );
}
