// The small jobs of the soak. Each round works in a new account, and gives all that must not depend on faults.
import '../../features/index.js';
import { Database } from '../../db/database.js';
import { until } from '../../dev/site/processes.js';
import { askToCatchUp } from '../../features/waiting/operations.js';
import {
  automationsFired,
  createAccount,
  createFriendImport,
  createJob,
  errorLog,
  jobRow,
  phone,
  userId,
  valuesOfFriends,
} from '../support/cms.js';

const NUMBERS = Array.from({ length: 80 }, (_, index) => index + 1);
const TAGS = ['coffee', 'tea', 'cake', 'vip'];
const KEYS = [
  ['Phone', 'mobile_no'],
  ['Email', 'email'],
];
const email = (n) => `${n}@example.com`;

const FRIENDS = NUMBERS.map((n) => ({
  mobile_no: n % 5 === 0 ? null : phone(n),
  email: email(n),
  ...(n % 3 > 0 && { custom_attribute: { points: n, tags: ['vip'], tier: 'Old' } }),
}));

/** Their messages name friends by id, which differs from account to account. */
const NAMING_FRIENDS = ['conflicting_keys', 'ambiguous_match'];

/** Friend 1 has one clean row that adds 0.25. The rest have up to three rows, some of them bad. */
function randomFile(faker) {
  const { helpers, number } = faker;
  const mostly = (good, bad) => (number.int(19) === 0 ? bad : good);
  const rowOf = (n) => [
    mostly(phone(n), helpers.arrayElement(['', phone(n + 1), phone(5000 + n)])),
    mostly(email(n), ''),
    mostly(number.int({ min: -500, max: 5000 }) / 100, 'many'),
    helpers.arrayElements(TAGS, { min: 0, max: 2 }).join(';'),
    mostly(`Tier ${n % 4}`, 'Other'),
    mostly(`2024-03-${number.int({ min: 10, max: 28 })}`, '31/31/2024'),
  ];
  const rows = NUMBERS.slice(1).flatMap((n) =>
    helpers.multiple(() => rowOf(n), { count: { min: 1, max: 3 } }),
  );
  const lines = [[phone(1), email(1), 0.25, 'tea', 'Gold', ''], ...helpers.shuffle(rows)];
  return `Phone,Email,Points,Tags,Tier,Joined\n${lines.map((cells) => `${cells}\n`).join('')}`;
}

async function valuesOf(site, account) {
  return (await valuesOfFriends(site, account)).sort((a, b) => a.user_id.localeCompare(b.user_id));
}

/** `work` is the set of runs under way, for the faults to aim at. */
async function runToEnd(site, work, subject, start) {
  const entry = { subject, start };
  await start();
  work.add(entry);
  const text = `select from friendmap.run where kind = $1 and job_id = $2 and state = 'finished'`;
  const hasEnded = async () => (await site.sql(text, [subject.kind, subject.id])).length > 0;
  await until(`${subject.kind} ${subject.id} to end`, hasEnded, { seconds: 600, everyMs: 300 });
  work.delete(entry);
}

function importAndUndo(file, map, options) {
  return async (site, work) => {
    const account = await createAccount(site, { friends: FRIENDS });
    const before = await valuesOf(site, account);
    const id = await createJob(site, account, { file, key: KEYS, map });

    await runToEnd(site, work, { kind: 'import', id }, () =>
      site.publish({ importMappingJobId: id, options }),
    );
    const { status, stats } = await jobRow(site, id);
    const { error_log_path, ...counts } = stats;
    const log = (await errorLog(site, error_log_path)).map((row) =>
      NAMING_FRIENDS.includes(row.import_reason) ? { ...row, import_message: '' } : row,
    );
    const friends = await valuesOf(site, account);

    await runToEnd(site, work, { kind: 'undo', id }, () => site.client.startUndo(id));
    const { undo } = (await jobRow(site, id)).stats;
    const undone = await valuesOf(site, account);
    return {
      status,
      counts,
      log,
      before,
      friends,
      undo,
      undone,
      automations: await automationsFired(site, account),
    };
  };
}

/** Exports that overlap, each with some orders refunded or changed. */
function orderFiles({ helpers }) {
  return [0, 1].map((month) => {
    const rows = NUMBERS.flatMap((n) =>
      [month, month + 1].flatMap((order) => {
        const cells = [
          `#100${order}`,
          helpers.arrayElement(['paid', 'paid', 'refunded']),
          phone(n),
          email(n),
          helpers.arrayElement([10, 10, 25.5]),
        ];
        return helpers.multiple(() => `${cells}\n`, { count: { min: 1, max: 2 } });
      }),
    );
    return `Order,Status,Phone,Email,Total\n${helpers.shuffle(rows).join('')}`;
  });
}

/** With `areLate`, the friends have no keys at first, and get them a third at a time. Then all is undone, oldest first. */
function overlappingOrders(files, { areLate }) {
  const map = { Total: { target: 'custom.points', mode: 'add', per: 'Order' } };
  const options = { where: [{ csvColumn: 'Status', in: ['paid'] }], waitForFriends: areLate };

  return async (site, work) => {
    const account = await createAccount(site, { friends: FRIENDS });
    const before = await valuesOf(site, account);
    const setKeys = (friends) =>
      site.sql(
        `update line_user set mobile_no = own.mobile_no, email = own.email
         from jsonb_populate_recordset(null::line_user, $2) own where line_user.line_oa_id = $1 and line_user.user_id = own.user_id`,
        [account.id, JSON.stringify(friends)],
      );
    const register = (third) => setKeys(before.filter((_, at) => at % 3 === third));
    if (areLate) await setKeys(before.map(({ user_id }) => ({ user_id })));

    const [ids, counts] = [[], []];
    for (const [third, file] of files.entries()) {
      const id = await createJob(site, account, { file, key: KEYS, map });
      await runToEnd(site, work, { kind: 'import', id }, () =>
        site.publish({ importMappingJobId: id, options }),
      );
      ids.push(id);
      if (areLate) await register(third);
      else counts.push((await jobRow(site, id)).stats);
    }
    if (areLate) {
      await catchUp(site, work, account);
      await register(2);
      await catchUp(site, work, account);
      for (const id of ids) counts.push((await jobRow(site, id)).stats.late);
    }
    const friends = await valuesOf(site, account);
    for (const id of ids)
      await runToEnd(site, work, { kind: 'undo', id }, () => site.client.startUndo(id, { force: true }));
    const remembered = await site.sql('select from friendmap.memory where friend_id = any($1)', [
      account.friendIds,
    ]);
    return { counts, before, friends, undone: await valuesOf(site, account), remembered };
  };
}

async function catchUp(site, work, account) {
  const db = new Database({
    url: site.env.DATABASE_URL,
    cmsSchema: 'public',
    connections: 1,
    onLostConnection: () => {},
  });
  const services = { db, client: site.client, settings: { MESSAGE_LANGUAGE: 'en' } };
  const run = await askToCatchUp(services, account.id).finally(() => db.close());
  // Upkeep may have got there first.
  if (!run) return;
  const subject = { kind: 'catch_up', id: run.jobId };
  await runToEnd(site, work, subject, () => site.client.restart(subject, run.id));
}

function addFriends(file, token) {
  return async (site, work) => {
    const account = await createAccount(site, { friends: 10, token });
    const id = await createFriendImport(site, account, file);
    await runToEnd(site, work, { kind: 'friend_import', id }, () => site.publish({ lineUserImportId: id }));
    const [row] = await site.sql(
      'select status, summary_stats, total_processed from line_user_import where id = $1',
      [id],
    );
    const details = await site.sql(
      `select line_user_id, status, line_user_profile, error_message from line_user_import_detail
       where import_id = $1 order by id`,
      [id],
    );
    return {
      ...row,
      details,
      friends: await valuesOf(site, account),
      automations: await automationsFired(site, account),
    };
  };
}

export function randomRounds(faker, token) {
  const Points = { target: 'custom.points', mode: 'add' };
  const orders = orderFiles(faker);
  const ids = faker.helpers
    .shuffle([...NUMBERS, ...NUMBERS.slice(40, 60)])
    .map((n) => (n % 13 ? userId(n) : `U${n}`));
  return {
    adding: importAndUndo(randomFile(faker), { Points, Tags: 'custom.tags', Tier: 'custom.tier' }),
    combining: importAndUndo(
      randomFile(faker),
      {
        Points,
        Tags: { target: 'custom.tags', mode: 'remove' },
        Tier: { target: 'custom.tier', mode: 'replace' },
        Joined: { target: 'custom.joined', combine: 'max', onInvalid: 'skip_cell' },
      },
      { duplicates: 'merge' },
    ),
    orders: overlappingOrders(orders, { areLate: false }),
    late: overlappingOrders(orders, { areLate: true }),
    friends: addFriends(ids.join('\n'), token),
  };
}
