// Random friends and files, through the real workflows.
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAccount, createJob, errorLog, friendsOf, jobRow, phone, useSite } from '../support/cms.js';

const site = useSite(['worker'], { CHUNK_SIZE: '7' });

const FRIENDS = 25;
const pick = fc.constantFrom;

const storedAttributes = fc.oneof(
  pick(null, 'null', '{}', '[1]', '"text"'),
  fc
    .tuple(
      pick('', '"tier": null,', '"tier": "",', '"tier": "Gold",', '"tier": {"a": [1]},', '"tier": 7,'),
      pick('', '"total": null,', '"total": 1.50,', '"total": "1.5",', '"total": 12345678901234567890.10,'),
    )
    .map((members) => `{${members.join('')} "other": 0.10000000000000000001}`),
);
const storedFriend = fc.record({ email: pick(null, '', 'a@example.com'), attributes: storedAttributes });

const key = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: 1, max: FRIENDS + 3 }).map(phone) },
  pick('', '8.12E+08', `+66 ${phone(1).slice(1)}`),
);
const row = fc.tuple(
  key,
  pick('', '', 'a@example.com', 'b@example.com', 'b@example.com', 'no address'),
  pick('', 'Gold', 'ทอง', '7', 'a "b" \\ \x1f\tc', '=1+1', 'null'),
  pick('', '', '1.5', '1,200', '-3', '1e21', 'many'),
);
const mode = pick('set', 'fill', 'replace');

const scenario = fc.record({
  friends: fc.array(storedFriend, { minLength: FRIENDS, maxLength: FRIENDS }),
  rows: fc.array(row, { minLength: 30, maxLength: 70 }),
  modes: fc.tuple(mode, mode, mode),
  duplicates: pick('agree', 'merge', 'merge', 'reject'),
});

function valuesOf({ email, custom_attribute: stored }) {
  return { 'field.email': email, 'custom.tier': stored?.tier, 'custom.total': stored?.total };
}

test.concurrent.each(fc.sample(scenario, { seed: 20_261_230, numRuns: 15 }))(
  'scenario %#: each row has one outcome, the dry run foretells the import, and undo restores every friend',
  async ({ friends, rows, modes, duplicates }) => {
    const account = await createAccount(site, {
      friends: friends.map(({ email }, index) => ({ email, mobile_no: phone(Math.max(index, 2)) })),
    });
    await site.sql(
      'update line_user set custom_attribute = text::jsonb from unnest($1::int[], $2::text[]) given (friend, text) where id = friend',
      [account.friendIds, friends.map(({ attributes }) => attributes)],
    );
    const before = await friendsOf(site, account);
    const id = await createJob(site, account, {
      file: stringify([['Phone', 'Email', 'Tier', 'Total'], ...rows]),
      map: {
        Email: { target: 'email', mode: modes[0] },
        Tier: { target: 'custom.tier', mode: modes[1] },
        Total: { target: 'custom.total', mode: modes[2] },
      },
    });
    await (await site.client.startDryRun(id, { duplicates })).wait();
    await (await site.client.startImport(id, { duplicates })).wait();
    const { stats, validation } = await jobRow(site, id);
    const after = await friendsOf(site, account);

    const { updated, error_log_path: logPath, ...outcomes } = stats;
    expect(stats.total).toBe(rows.filter((cells) => cells.join('') !== '').length);
    expect(updated + stats.unchanged + stats.merged + stats.noMatch + stats.errors).toBe(stats.total);
    const logged = await errorLog(site, logPath);
    expect(new Set(logged.map((line) => line.import_row)).size).toBe(stats.noMatch + stats.errors);
    expect(
      after.filter((friend, index) => JSON.stringify(friend) !== JSON.stringify(before[index])),
    ).toHaveLength(updated);

    expect(validation).toMatchObject({ ...outcomes, willUpdate: updated });
    expect(await site.getFile(validation.error_log_path)).toEqual(await site.getFile(logPath));
    const changes = after.flatMap((friend, index) =>
      Object.entries(valuesOf(friend)).flatMap(([target, to]) => {
        const from = valuesOf(before[index])[target];
        return JSON.stringify(from) === JSON.stringify(to)
          ? []
          : { friend: friend.id, target, from: from ?? null, to: to ?? null };
      }),
    );
    expect(validation.changes).toHaveLength(changes.length);
    expect(validation.changes).toEqual(
      expect.arrayContaining(changes.map((change) => expect.objectContaining(change))),
    );

    const undone = await (await site.client.startUndo(id)).wait();
    expect(undone.counts).toMatchObject({ restored: changes.length, kept: 0 });
    expect(await friendsOf(site, account)).toEqual(before);
  },
);
