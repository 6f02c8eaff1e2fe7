// Every value that must stay private holds the mark. Each path runs, and then all that left the database is searched.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, inject, test } from 'vitest';
import { freePort } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import {
  createAccount,
  createFriendImport,
  createJob,
  endedFriendImport,
  endedJob,
  errorLog,
  jobWhen,
  useSite,
} from '../support/cms.js';
import { changed, listen, scrape } from '../support/operator.js';

const MARK = 'zqxmark';
const [PHONE, OTHER_PHONE, NOBODYS_PHONE] = ['0897531642', '0897531643', '0897531644'];
const lineId = (n) => `U${'c0ffee'.repeat(5)}0${n}`;
const WEBHOOK_KEY = Buffer.from(`${MARK}-signing-key`).toString('base64');

const outside = { profileCalls: 0, hookCalls: 0 };
/** LINE, which fails once and quotes the request in its errors, and a webhook receiver that is down. */
const standIn = createServer(({ url, headers, socket }, response) => {
  const answer = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  const complaint = { message: `${url} ${headers.authorization}` };
  if (url.startsWith('/hook')) return outside.hookCalls++ % 2 ? socket.destroy() : answer(500, complaint);
  if (headers.authorization.endsWith('revoked')) return answer(401, complaint);
  if (outside.profileCalls++ === 0) return answer(500, complaint);
  return answer(200, { userId: url.split('/').at(-1), displayName: `${MARK} from LINE` });
});
afterAll(() => void standIn.close());

const site = useSite([], async () => {
  const address = `http://127.0.0.1:${await listen(standIn)}`;
  return {
    LOG_LEVEL: 'debug',
    LINE_API_URL: address,
    WEBHOOK_URL: `${address}/hook/${MARK}?key=${MARK}`,
    WEBHOOK_SECRET: `whsec_${WEBHOOK_KEY}`,
  };
});

const TRAPS = `
  alter table line_user add check (firstname not like '%refused');
  create function trap() returns trigger language plpgsql as $$
  begin
    if new.firstname like '%raises' then raise 'Bad name %', new.firstname; end if;
    if new.firstname like '%forbidden' then raise 'Not for %', new.firstname using errcode = '42501'; end if;
    if new.firstname like '%dynamic' then execute format('select %I', new.firstname); end if;
    return new;
  end $$;
  create trigger trap before update on line_user for each row execute function trap()`;

async function runFile(file, options = undefined) {
  const friends = [
    { mobile_no: PHONE, firstname: `${MARK} stored`, custom_attribute: { city: MARK } },
    { mobile_no: OTHER_PHONE },
  ];
  const account = await createAccount(site, { friends });
  const map = { [`${MARK} name`]: 'firstname', [`${MARK} mail`]: 'email' };
  const id = await createJob(site, account, { file, key: [`${MARK} phone`, 'mobile_no'], map });
  await site.sql('update import_mapping_job set file_name = $2 where id = $1', [id, `${MARK}.csv`]);
  await site.publish({ importMappingJobId: id, options, note: MARK });
  return options?.dryRun ? jobWhen(site, id, 'to be checked', (job) => job.validation) : endedJob(site, id);
}

async function addFriends(token) {
  const account = await createAccount(site, { token });
  const id = await createFriendImport(site, account, `${lineId(1)}\n${lineId(2)}\n${MARK}`, `${MARK}.csv`);
  await site.publish({ lineUserImportId: id });
  return endedFriendImport(site, id);
}

/** All text in a message of Temporal's, with its payloads decoded. */
function textOf(value) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return value && typeof value === 'object' ? Object.values(value).map(textOf).join(' ') : String(value);
}

/** Heartbeats and the failures of attempts that are retried show only while an activity is pending. */
async function workflowsNow({ withHistory }) {
  const { workflow } = site.client.temporal;
  const texts = [];
  for await (const { workflowId, runId, status } of workflow.list()) {
    const handle = workflow.getHandle(workflowId, runId);
    if (status.name === 'RUNNING') texts.push(textOf((await handle.describe()).raw));
    if (withHistory) texts.push(textOf(await handle.fetchHistory()));
  }
  return texts.join('\n');
}

test('no cell, name or secret reaches a log, a workflow history or a metric', async () => {
  const [workerPort, bridgePort] = [await freePort(), await freePort()];
  const secrets = { DATABASE_URL: changed(site.env.DATABASE_URL, { password: MARK }) };
  const [worker, bridge] = await Promise.all([
    site.start('worker', { ...secrets, METRICS_PORT: String(workerPort) }),
    site.start('bridge', { ...secrets, METRICS_PORT: String(bridgePort) }),
  ]);
  await site.sql(TRAPS);
  const header = `${MARK} phone,${MARK} name,${MARK} mail\n`;
  const named = (name) => `${header}${PHONE},${MARK} ${name},\n`;
  const mixed = `${named('new')}${OTHER_PHONE},x,${MARK}@\n${NOBODYS_PHONE},x,\n${MARK},x,\n`;

  let over = false;
  const running = (async () => {
    for (const dead of [
      `${MARK} is no JSON`,
      { importMappingJobId: MARK },
      { importMappingJobId: 1, options: { encoding: MARK, duplicates: MARK } },
    ]) {
      await site.publish(dead);
    }
    return Promise.all([
      Promise.all([
        runFile(mixed),
        runFile(mixed, { dryRun: true }),
        runFile(named('refused')),
        runFile(named('raises')),
        runFile(named('forbidden')),
      ]),
      Promise.all(
        [`${header}${PHONE},"${MARK}"${MARK},\n`, `${MARK} other\n${MARK}\n`, named('dynamic')].map((file) =>
          runFile(file),
        ),
      ),
      Promise.all([addFriends(`${MARK}-token`), addFriends(`${MARK}-revoked`)]),
    ]);
  })().finally(() => {
    over = true;
  });
  let temporal = '';
  while (!over) {
    temporal += await workflowsNow({ withHistory: false });
    await sleep(2000);
  }

  const [[imported, checked, ...refused], stopped, [added, revoked]] = await running;
  expect(imported.stats).toMatchObject({ updated: 1, errors: 2, noMatch: 1 });
  expect(JSON.stringify(await errorLog(site, imported.error_log_path))).toContain(MARK);
  expect(checked.validation.changes).toMatchObject([{ from: `${MARK} stored`, to: `${MARK} new` }]);
  for (const { stats } of refused) expect(stats.reasons).toEqual([{ reason: 'write_rejected', count: 1 }]);
  expect(stopped.map(({ stats }) => stats.error.code)).toEqual([
    'malformed_file',
    'missing_column',
    'internal_error',
  ]);
  expect([added.summary_stats.insert, revoked.status]).toEqual([2, 'failed']);
  expect(outside.profileCalls, 'two ids, and the call that failed').toBe(3);
  const undone = await site.run(['undo', String(imported.id)], { settings: secrets });
  expect(undone.status).toBe(0);
  await until(
    'both kinds of webhook failure',
    () => worker.stderr.includes('"step":"postWebhook"') && outside.hookCalls > 1,
  );

  const places = {
    temporal: temporal + (await workflowsNow({ withHistory: true })),
    metrics: (await scrape(workerPort)) + (await scrape(bridgePort)),
  };
  await Promise.all([worker.stop('SIGTERM'), bridge.stop('SIGTERM')]);
  const logs = worker.stdout + worker.stderr + bridge.stdout + bridge.stderr;

  // Each place holds what it should, so the search below is not of nothing.
  for (const text of [
    '"importMappingJobId"',
    'malformed_file',
    'Postgres 42703',
    'The receiver answered 500',
    'Import job',
  ]) {
    expect(places.temporal).toContain(text);
  }
  for (const text of ['friendmap_rows', 'friendmap_dead_letters']) expect(places.metrics).toContain(text);
  for (const text of ['"debug"', 'Dead-lettered', 'A run cannot go on']) expect(logs).toContain(text);

  const anyPrivate = new RegExp(
    [
      MARK,
      PHONE.slice(1, -1),
      'c0ffeec0ffee',
      WEBHOOK_KEY,
      inject('servers').AWS_SECRET_ACCESS_KEY,
      'guest:',
    ].join('|'),
    'gi',
  );
  for (const [place, text] of Object.entries({ ...places, logs, undo: undone.stderr })) {
    const leaks = [...text.matchAll(anyPrivate)].map(({ index }) =>
      text.slice(Math.max(0, index - 100), index + 50),
    );
    expect(leaks, place).toEqual([]);
  }
  for (const line of logs.trimEnd().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
}, 300_000);
