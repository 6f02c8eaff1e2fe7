import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { freePort } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';
import {
  attributesOf,
  createAccount,
  endedJob,
  friendsOf,
  holdFriend,
  jobRow,
  phone,
  tierFile,
  userId,
  useSite,
} from '../support/cms.js';
import { sweep } from '../support/saved.js';

const folder = mkdtempSync(join(tmpdir(), 'friendmap-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));
const site = useSite(['worker'], { S3_BUCKET: '', STORAGE_DIR: mkdtempSync(join(folder, 'storage-')) });

const MAPPING = ['--key', 'Phone=mobile_no', '--map', 'Tier=custom.tier'];

function importCall(account, content, ...flags) {
  const path = join(folder, 'members.csv');
  writeFileSync(path, content);
  return ['import', path, '--account', String(account.id), ...flags];
}

async function json(args) {
  const { status, stdout } = await site.run([...args, '--json']);
  return { exit: status, ...JSON.parse(stdout) };
}

test('import prints counts, reasons and the log, which errors and status give again', async () => {
  const account = await createAccount(site, { friends: 2 });
  const { status, stdout } = await site.run(importCall(account, tierFile(3), ...MAPPING));
  expect(status).toBe(0);
  expect(stdout).toMatch(/partial\n +3 +rows\n +2 +updated\n.*Top reasons\n +1 +no_match\n/s);
  const [, id, logPath] = /^Job (\d+).*Error log: (\S+)/s.exec(stdout);

  expect((await site.run(['status', id])).stdout).toBe(stdout);
  expect((await site.run(['errors', id])).stdout).toBe(readFileSync(logPath, 'utf8'));
  expect(JSON.parse((await site.run(['errors', id, '--json'])).stdout)).toMatchObject([
    { Phone: phone(3), Tier: 'Tier 3', import_row: '4', import_reason: 'no_match' },
  ]);
});

test('counts and results are in the language that is asked for', async () => {
  const account = await createAccount(site, { friends: 2 });
  const ofAccount = ['--account', String(account.id)];
  const inThai = async (...args) => {
    const { status, stdout, stderr } = await site.run([...args, '--language', 'th']);
    expect(status, stderr).toBe(0);
    // Commands, paths, codes and the file's own words stay as they are.
    const prose = (stdout + stderr).replace(/friendmap .*|\S*[/_.]\w\S*|Phone|Tier|nightly|UTC/g, '');
    expect(prose).not.toMatch(/[a-z]{2}/i);
    return stdout;
  };
  const [, id] = /#(\d+)/.exec(await inThai(...importCall(account, tierFile(3), '--dry-run')));
  expect(await inThai('start', id, '--by', 'มะลิ')).toMatch(/ข้ามบางแถว\n +3 +แถว\n +2 +อัปเดตแล้ว\n/);
  await inThai('save', 'nightly', '--from', id);
  await inThai('saved', 'nightly', ...ofAccount);
  expect(await inThai('undo', id)).toContain('คืนค่าเดิม 2 ค่า');
  expect(await inThai('jobs', ...ofAccount)).toContain('ย้อนกลับแล้ว');
});

test('import --saved says in one plain line that Temporal did not answer, and the file still goes in', async () => {
  const account = await createAccount(site, { friends: 2 });
  const { id } = await json(importCall(account, tierFile(2), ...MAPPING));
  await site.run(['save', 'nightly', '--from', String(id), '--without', 'more_overwrites']);
  const command = site.spawn(
    importCall(
      account,
      tierFile(2, () => 'Gold'),
      '--saved',
      'nightly',
    ),
    {
      TEMPORAL_ADDRESS: `127.0.0.1:${await freePort()}`,
    },
  );
  await until('the command to go on', () => command.stderr.includes('started'));
  await sweep(site);
  expect(await command.exited).toBe(0);
  expect(command.stderr).toMatch(/^Temporal did not answer\. .*\n/);
  expect(command.stderr).not.toMatch(/[{}]|\.js:\d/);
});

/** What a terminal is sent. `script` takes its arguments one way on Linux, and another on macOS. */
function atTerminal(...args) {
  const command = [process.execPath, 'dist/cli/main.js', ...args];
  const call =
    process.platform === 'linux' ? ['-qc', command.join(' '), '/dev/null'] : ['-q', '/dev/null', ...command];
  const env = { ...site.env, PATH: process.env.PATH };
  return execFileSync('script', call, { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

test("neither a cell nor a file's name acts on a terminal or makes a line, and a pipe gets the exact CSV", async () => {
  const odd = 'a\x1b[2J\x9b31m\u202e\r\nForged';
  const account = await createAccount(site, {
    friends: [{ mobile_no: phone(1), custom_attribute: { tier: odd } }],
  });
  const path = join(folder, 'a.csv\nForged.csv');
  writeFileSync(path, `Phone,Tier\n${phone(1)},Gold\n${phone(2)},"${odd}"\n`);
  const ofAccount = ['--account', account.id];
  const { id } = await json(['import', path, ...ofAccount, ...MAPPING, '--by', 'Mali\nForged']);
  await site.sql('update import_mapping_job set file_name = $2 where id = $1', [id, basename(path)]);
  for (const args of [
    ['errors', id],
    ['errors', id, '--json'],
    ['changes', id],
    ['history', ...ofAccount, '--friend', account.friendIds[0]],
    ['status', id],
    ['jobs', ...ofAccount],
  ]) {
    const shown = atTerminal(...args).replace(/\r+\n/g, '\n');
    expect(shown).toContain('Forged');
    expect(shown).not.toMatch(/[^\P{Cc}\n]|\u202e|^Forged/mu);
  }
  for (const command of ['errors', 'changes']) expect((await site.run([command, id])).stdout).toContain(odd);
});

test('flags reach the job, and a dry run is started as it was checked', async () => {
  const account = await createAccount(site, {
    friends: [{ mobile_no: phone(1), custom_attribute: { tier: 'Kept' } }],
  });
  const file = Buffer.from(
    `Phone#Tier#A=B#Joined#City\n${phone(1)}#Gold#1,234#03/04/2024#Caf\xe9\n`,
    'latin1',
  );
  const flags = ['--map', 'A=B=custom.total', 'Joined=custom.joined', '--map', 'City=custom.city'];
  const formats = ['--mode', 'tier=fill', '--mode', 'replace', '--decimal', 'A=B=,', '--date-order', 'mdy'];
  const options = ['--encoding', 'iso-8859-1', '--delimiter', '#', '--dry-run'];
  const checked = await json(importCall(account, file, ...MAPPING, ...flags, ...formats, ...options));
  expect(checked).toMatchObject({ exit: 0, status: 'pending', stats: null, validation: { willUpdate: 1 } });

  const overriding = ['start', String(checked.id), '--encoding', 'windows-874'];
  expect(await site.run(overriding, { settings: { MESSAGE_LANGUAGE: 'th' } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ตรวจสอบไว้ด้วยตัวเลือกอื่น'),
  });
  expect(await json(['start', String(checked.id)])).toMatchObject({ exit: 0, status: 'success' });
  expect(await attributesOf(site, account)).toEqual([
    { tier: 'Kept', total: 1.234, joined: '2024-03-04', city: 'Café' },
  ]);
  expect(await json(['start', String(checked.id)])).toMatchObject({
    exit: 2,
    error: { code: 'job_started' },
  });
});

test('a proposal is shown, and written only after a yes', async () => {
  const account = await createAccount(site, { friends: 1 });
  const call = importCall(account, `เบอร์โทร,อีเมล,Tier,Remark\n${phone(1)},a@example.com,Gold,x\n`);
  for (const input of ['', 'n\n']) {
    const { status, stderr } = await site.run(call, { input });
    expect(status).toBe(2);
    expect(stderr).toMatch(
      /match +เบอร์โทร = mobile_no.*อีเมล → field.email.*Tier → custom.tier.*ignore Remark.*Nothing was imported/s,
    );
  }
  expect(await site.sql('select from import_mapping_job where line_oa_id = $1', [account.id])).toEqual([]);
  expect((await site.run(call, { input: 'y\n' })).status).toBe(0);
  expect(await friendsOf(site, account)).toMatchObject([
    { email: 'a@example.com', custom_attribute: { tier: 'Gold' } },
  ]);
});

test("the account's last job with the same columns is proposed first, and jobs lists both", async () => {
  const account = await createAccount(site, { friends: 1 });
  const file = (value) => `Who,What\n${phone(1)},${value}\n`;
  expect(await json(importCall(account, file('Nan'), '--yes'))).toMatchObject({
    exit: 2,
    error: { code: 'no_proposal' },
  });
  const first = await json(
    importCall(account, file('Nan'), '--key', 'Who=mobile_no', '--map', 'What=custom.city'),
  );
  const second = await json(importCall(account, file('Loei'), '--yes'));
  expect(await attributesOf(site, account)).toEqual([{ city: 'Loei' }]);

  const listed = JSON.parse((await site.run(['jobs', '--account', String(account.id), '--json'])).stdout);
  expect(listed.map(({ id }) => id)).toEqual([second.id, first.id]);
  expect((await site.run(['jobs', '--account', String(account.id), '--limit', '1'])).stdout).toMatch(
    new RegExp(`^JOB .*\n${second.id} .* success +1 +1 +0 +members.csv\n$`),
  );
});

test('--yes answers no question, and the flags that it names do', async () => {
  const account = await createAccount(site, { friends: 1 });
  const call = importCall(account, `Phone,Total,Joined\n${phone(1)},+100,15/03/38\n`, '--yes');
  const { status, stderr } = await site.run([...call, '--language', 'th']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/ยังไม่ได้นำเข้า.*--mode, --era, --century/)]);
  expect(await site.sql('select from import_mapping_job where line_oa_id = $1', [account.id])).toEqual([]);

  const firstAnswers = [...stderr.matchAll(/^ {2}1\. .*\n +(.*)/gm)].flatMap(([, flags]) => flags.split(' '));
  expect(await json([...call, ...firstAnswers, '--by', 'Malee'])).toMatchObject({ exit: 0, by: 'Malee' });
  expect(await attributesOf(site, account)).toEqual([{ total: 100, joined: '1995-03-15' }]);
});

test('a file of orders is asked about by flags, and an overlapping one adds only what is new', async () => {
  const attributes = { total_spent: 'number', order_count: 'number' };
  const account = await createAccount(site, { friends: 1, attributes });
  const call = (rows, ...flags) =>
    importCall(
      account,
      `Phone,Order,Status,Total\n${rows.map((row) => `${phone(1)},${row}\n`).join('')}`,
      '--yes',
      ...flags,
    );
  const first = ['1,paid,900', '1,paid,900', '2,paid,50', '3,cancelled,7'];
  const { status, stderr } = await site.run(call(first));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/paid \(3 rows\).*flags: --where, --mode/s)]);
  const firstAnswers = [...stderr.matchAll(/^ {2}1\. .*\n +(.*)/gm)].flatMap(([, flags]) => flags.split(' '));
  expect((await site.run(call(first, ...firstAnswers))).stdout).toMatch(
    /1 +left out on purpose.*2 orders: 2 new/s,
  );

  const second = await site.run(call(['1,paid,900', '2,refunded,50', '4,paid,1']));
  expect(second.stderr).toContain('where  Status is "paid" (not "refunded")');
  expect(second.stdout).toContain('3 orders: 1 new, 1 counted before, 1 taken back');
  expect(await attributesOf(site, account)).toEqual([{ total_spent: 901, order_count: 2 }]);
});

test('a check says what is wrong and warns of the same bytes, and an undone job is not repeated', async () => {
  const account = await createAccount(site, { friends: 3 });
  const file = `Who,What\n${phone(1)},Gold\n${phone(2)},Tin\n${phone(3)},Tin\n`;
  const { id } = await json(
    importCall(account, file, '--key', 'Who=mobile_no', '--map', 'What=custom.level'),
  );
  const { stdout, stderr } = await site.run(importCall(account, file, '--dry-run'));
  expect(stdout).toMatch(/2 +What: invalid_option, such as "Tin" ×2\n.*each key\n +3 +Who = mobile_no\n/s);
  expect(stderr).toMatch(new RegExp(`repeats job ${id}.*imported before, by job ${id}`, 's'));

  await site.run(['undo', String(id)]);
  expect(await json(importCall(account, file, '--yes'))).toMatchObject({
    exit: 2,
    error: { code: 'no_proposal' },
  });
});

test('Ctrl-C says that the job goes on, and it does', async () => {
  const account = await createAccount(site, { friends: 1 });
  const release = await holdFriend(site, account.friendIds[0]);
  const command = site.spawn(importCall(account, tierFile(1), ...MAPPING));
  await command.logged('started');
  expect(await command.stop('SIGINT')).toBe(130);
  const [, id] = /goes on without this command. To stop it: friendmap cancel (\d+)/.exec(command.stderr);
  await release();
  expect((await endedJob(site, id)).status).toBe('success');
});

test('a job that fails exits 1, and a wrong call exits 2', async () => {
  const account = await createAccount(site, { friends: 1 });
  const failed = await json(importCall(account, 'Phone,Rank\n1,2\n', ...MAPPING));
  expect(failed).toMatchObject({ exit: 1, status: 'failed', stats: { error: { code: 'missing_column' } } });

  const call = importCall(account, tierFile(1));
  for (const [args, cause] of [
    [['import', 'absent.csv', '--account', String(account.id), ...MAPPING], /absent.csv/],
    [[...call.slice(0, 3), '987654', ...MAPPING], /no account 987654/],
    [[...call, '--key', 'Phone'], /COLUMN=VALUE/],
    [[...call, ...MAPPING, '--encoding', 'klingon'], /encoding/],
    [[...call, ...MAPPING, '--mode', 'Rank=fill'], /"Rank", which is not mapped/],
    [['status', 'twelve'], /whole number/],
  ]) {
    expect(await site.run(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
  }
  expect(await site.sql('select from import_mapping_job where line_oa_id = $1', [account.id])).toHaveLength(
    1,
  );
});

test('a path cannot lead out of the storage folder', async () => {
  const account = await createAccount(site, { friends: 1 });
  const { id } = await json(importCall(account, tierFile(1), ...MAPPING, '--dry-run'));
  await site.sql(`update import_mapping_job set file_path = '../members.csv' where id = $1`, [id]);
  expect(await json(['start', String(id)])).toMatchObject({ exit: 2, error: { code: 'check_outdated' } });
  await site.run(['start', String(id), '--dry-run']);
  expect((await jobRow(site, id)).validation.error.code).toBe('file_not_found');
});

test('add-friends uploads, runs and reports', async () => {
  const account = await createAccount(site, { friends: 1 });
  const [, path] = importCall(account, `${userId(1)}\n${userId(2)}\nU12\n`);
  expect(await json(['add-friends', path, '--account', String(account.id)])).toMatchObject({
    exit: 0,
    status: 'completed',
    stats: { total: 3, insert: 1, exist: 1, error_format: 1 },
  });
});
