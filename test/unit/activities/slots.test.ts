import { expect, test } from 'vitest';
import { Slots, SUSPECTS, sharesOf, storageCallsOf } from '../../../activities/run/slots.js';

/** Offers steps that never end, and gives how many got a slot. */
function admitted(slots, count, sharesFor) {
  let started = 0;
  const forever = () => new Promise(() => started++);
  for (let n = 0; n < count; n++) {
    slots.within(sharesFor(n), forever).catch((error) => expect(error.reason).toBe('busy'));
  }
  return started;
}

test.each([2, 3, 4, 12, 200])('one account never holds all of %i slots', (count) => {
  const slots = new Slots(count);
  const held = admitted(slots, 600, (n) => sharesOf({ kind: n % 2 ? 'import' : 'dry_run', accountId: 1 }));
  expect(held).toBeLessThan(count);
  expect(admitted(slots, 1, () => sharesOf({ kind: 'import', accountId: 2 }))).toBe(1);
});

test("an account's checks leave room for its own import", () => {
  const slots = new Slots(12);
  expect(admitted(slots, 30, () => sharesOf({ kind: 'dry_run', accountId: 1 }))).toBe(4);
  expect(admitted(slots, 3, () => sharesOf({ kind: 'import', accountId: 1 }))).toBe(3);
});

test("all accounts' friend imports together hold half", () => {
  expect(admitted(new Slots(12), 12, (accountId) => sharesOf({ kind: 'friend_import', accountId }))).toBe(6);
});

test("one account's slow files leave a call to storage for the others, and all of them half the slots", () => {
  const slots = new Slots(8);
  expect(admitted(slots, 30, () => storageCallsOf({ accountId: 1 }))).toBe(3);
  expect(admitted(slots, 30, (n) => storageCallsOf({ accountId: 2 + n }))).toBe(1);
});

test('steps that have died run one at a time, and a step that fails frees its share', async () => {
  const slots = new Slots(12);
  await expect(slots.within(SUSPECTS, () => Promise.reject(new Error('Again')))).rejects.toThrow('Again');
  expect(admitted(slots, 3, () => SUSPECTS)).toBe(1);
});
