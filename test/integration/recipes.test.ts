import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { asCsv, createSampleAccount, EXAMPLES } from '../../dev/sample-data.js';
import { CUSTOMERS, friendOf, MEMBERS } from '../../dev/samples/people.js';
import { useSite } from '../support/cms.js';
import { projectFile } from '../support/operator.js';

const site = useSite(['worker']);
const recipes = [
  ...projectFile('docs/recipes.md').matchAll(/## (.+)\n\n```csv\n([^`]+)```\n\n```sh\n([^`]+)```/g),
].map(([, title, firstRows, command]) => ({
  title,
  firstRows,
  command,
  file: /examples\/(\S+\.csv)/.exec(command)[1],
}));

/** An account like the one that `npm start` creates, and its friends by their numbers. */
async function sampleAccount() {
  const id = await createSampleAccount(site.env.DATABASE_URL);
  // That frees the hash for the next.
  await site.sql('update line_oa set line_oa_hash = id where id = $1', [id]);
  const expected = new Map([...CUSTOMERS, ...MEMBERS].filter(friendOf).map((n) => [n, friendOf(n)]));
  // A balance to add to.
  Object.assign(expected.get(34), { custom_attribute: { points: 19_960 } });
  await site.sql(
    `update line_user set custom_attribute = '{"points": 19960}' where line_oa_id = $1 and user_id = $2`,
    [id, expected.get(34).user_id],
  );
  return { id, expected };
}

/** As a shell would pass them. */
function argumentsOf(command) {
  const printed = execFileSync('sh', ['-c', `friendmap() { printf '%s\\n' "$@"; }; ${command}`]);
  return printed.toString().trimEnd().split('\n');
}

test('every example has its recipe', () => {
  expect(recipes.map(({ file }) => file)).toEqual(Object.keys(EXAMPLES));
});

test.each(recipes)('$title', async ({ firstRows, command, file }) => {
  const { rows, truth } = EXAMPLES[file]();
  expect(projectFile(`examples/${file}`)).toBe(asCsv(rows));
  expect(asCsv(rows).slice(1, 1 + firstRows.length)).toBe(firstRows);

  const { id, expected } = await sampleAccount();
  const call = argumentsOf(command.replace('--account 1 ', `--account ${id} `));
  const { status, stdout, stderr } = await site.run([...call, '--json']);
  expect(status, stderr).toBe(0);
  const job = JSON.parse(stdout);
  const reached = [...truth].filter(([n]) => expected.has(n));
  expect([job.stats.updated + job.stats.unchanged, job.stats.errors]).toEqual([reached.length, 0]);
  if (file.includes('orders')) {
    const again = JSON.parse((await site.run([...call, '--json'])).stdout);
    expect(again.stats).toMatchObject({
      updated: 0,
      orders: { new: 0, countedBefore: job.stats.orders.new },
    });
  }
  for (const [n, change] of reached) Object.assign(expected.get(n), change(expected.get(n)));
  const friends = await site.sql(
    `select user_id, display_name, firstname, lastname, mobile_no, email, custom_attribute
     from line_user where line_oa_id = $1 order by id`,
    [id],
  );
  expect(friends).toEqual([...expected.values()]);

  if (/^(till|shop)-/.test(file)) {
    expect(job).toMatchObject(JSON.parse(projectFile(`examples/${file.replace('.csv', '.json')}`)));
  }
});

test('A year of files', { timeout: 300_000 }, async () => {
  const { id } = await sampleAccount();
  const year = projectFile('examples/year/year.sh').replaceAll('--account 1', `--account ${id}`);
  await promisify(execFile)('sh', ['-ec', `friendmap() { node dist/cli/main.js "$@"; }\n${year}`], {
    env: { ...site.env, PATH: process.env.PATH },
  });

  const expected = parse(projectFile('examples/year/expected.csv'), { bom: true, columns: true });
  const members = await site.sql(
    `select firstname, lastname, custom_attribute from line_user
     where line_oa_id = $1 and custom_attribute->>'member_no' = any($2) order by id`,
    [id, expected.map((member) => member.member_no)],
  );
  const asRow = ({ custom_attribute, ...names }) => {
    const values = { ...names, ...custom_attribute };
    return Object.fromEntries(Object.keys(expected[0]).map((key) => [key, String(values[key] ?? '')]));
  };
  expect(members.map(asRow)).toEqual(expected);
});
