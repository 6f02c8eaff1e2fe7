// The join in Postgres, against the rule written out row by row.
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAccount, createJob, errorLog, friendsOf, jobRow, phone, useSite } from '../support/cms.js';

const site = useSite(['worker'], { CHUNK_SIZE: '40' });

const KEYS = [
  ['Phone', 'mobile_no'],
  ['Email', 'email'],
  ['Member', 'custom.member_id'],
];
const FRIENDS = 60;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const some = fc.integer({ min: 1, max: 90 });
const email = (n) => `n${n}@example.com`;

const scenario = fc.record({
  friends: fc.array(fc.tuple(maybe(some), maybe(some), maybe(some), fc.boolean()), {
    minLength: FRIENDS,
    maxLength: FRIENDS,
  }),
  // Each key is that of the row's own friend, or another.
  rows: fc.array(
    fc.record({
      own: fc.nat(FRIENDS - 1),
      keys: fc.array(fc.oneof(fc.constantFrom('own', 'own', undefined), fc.constant('own'), maybe(some)), {
        minLength: 4,
        maxLength: 4,
      }),
    }),
    { minLength: 120, maxLength: 120 },
  ),
});

/** `keys` are a row's [slot, value] pairs. Gives its friend or its reason, and whom it could mean. */
function match(friends, keys) {
  const owners = keys.map(([slot, value]) => friends.filter((friend) => friend[slot] === value));
  const known = owners.filter((found) => found.length > 0);
  if (known.length === 0) return { reason: keys.length > 0 ? 'no_match' : 'missing_key', meant: [] };
  const common = friends.filter((friend) => known.every((found) => found.includes(friend)));
  if (common.length === 0) return { reason: 'conflicting_keys', meant: known.flat() };
  if (common.length > 1) return { reason: 'ambiguous_match', meant: common };
  const isRelative = keys.some(([slot, value]) => slot === 2 && ![undefined, value].includes(common[0][2]));
  return isRelative ? { reason: 'conflicting_keys', meant: common } : { friend: common[0], meant: [] };
}

test.concurrent.each(fc.sample(scenario, { seed: 14, numRuns: 4 }).map((each, index) => [index, each]))(
  'scenario %d: each row goes to the one friend whom all its known keys find',
  async (index, { friends, rows }) => {
    const combines = index % 2 === 0;
    const account = await createAccount(site, {
      friends: friends.map(([mobile, mail, member, isOdd]) => ({
        mobile_no: mobile
          ? isOdd
            ? `+66${mobile % 2 ? ' ' : ''}${phone(mobile).slice(1)}`
            : phone(mobile)
          : '-',
        email: mail && (isOdd ? email(mail).toUpperCase() : email(mail)),
        custom_attribute: { member_id: member ?? (isOdd ? 'NULL' : null) },
      })),
    });
    const SLOTS = [0, 0, 1, 2];
    const keysOfRows = rows.map(({ own, keys }) =>
      keys
        .map((key, at) => [SLOTS[at], key === 'own' ? friends[own][SLOTS[at]] : key])
        .filter(([, value]) => value),
    );
    const lines = keysOfRows.map((keys) => [
      ...[phone, email, String].map((spell, slot) =>
        keys
          .filter(([at]) => at === slot)
          .map(([, value]) => spell(value))
          .join(' / '),
      ),
      '1',
    ]);
    const id = await createJob(site, account, {
      file: stringify([['Phone', 'Email', 'Member', 'Paid'], ...lines]),
      key: index < 2 ? KEYS : KEYS.toReversed(),
      map: { Paid: { target: 'custom.total', ...(combines ? { combine: 'sum' } : { mode: 'add' }) } },
    });
    await (await site.client.startDryRun(id)).wait();
    await (await site.client.startImport(id)).wait();

    const matches = keysOfRows.map((keys) => match(friends, keys));
    const held = combines ? matches.flatMap(({ meant }) => meant) : [];
    const reasons = matches.map(
      ({ reason, friend }) => reason ?? (held.includes(friend) ? 'other_row_skipped' : undefined),
    );
    const { stats, validation } = await jobRow(site, id);
    const log = await errorLog(site, stats.error_log_path);
    expect(log.map((line) => [Number(line.import_row), line.import_reason])).toEqual(
      reasons.flatMap((reason, at) => (reason ? [[at + 2, reason]] : [])),
    );
    expect(reasons).toEqual(expect.arrayContaining([undefined, 'ambiguous_match', 'conflicting_keys']));
    expect(stats).toMatchObject({ total: rows.length, processed: rows.length });
    expect(
      (await friendsOf(site, account)).map(({ custom_attribute }) => custom_attribute.total ?? 0),
    ).toEqual(
      friends.map((friend) => matches.filter((each, at) => each.friend === friend && !reasons[at]).length),
    );

    for (const line of log.filter(({ import_reason }) => /_match$|_keys$/.test(import_reason))) {
      const meant = matches[line.import_row - 2].meant.map(
        (friend) => `#${account.friendIds[friends.indexOf(friend)]}`,
      );
      const named = line.import_message.match(/#\d+/g) ?? [];
      expect(meant).toEqual(expect.arrayContaining(named));
      expect(named.length > 0).toBe(meant.length > 0);
    }
    const found = (slot) =>
      keysOfRows.filter((keys) =>
        keys.some(([at, value]) => at === slot && friends.some((friend) => friend[slot] === value)),
      ).length;
    expect(validation.keys).toEqual(
      expect.arrayContaining(
        KEYS.map(([csvColumn, field], slot) => ({ csvColumn, field, found: found(slot) })),
      ),
    );
  },
);
