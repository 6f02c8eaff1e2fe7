// Short lists, as a marketer keeps them by hand.
import { PHONE_SPELLINGS } from './customers.js';
import { draw, numbers, pick } from './draw.js';
import { CUSTOMERS, type Example, phoneOf, withAttributes, withTags } from './people.js';

function typedPhone(n: number): string {
  return pick(n, 'phone spelling', PHONE_SPELLINGS)(phoneOf(n));
}

export function eventGuests(): Example {
  const guests = CUSTOMERS.slice(0, 40);
  return {
    rows: [['Phone'], ...guests.map((n) => [typedPhone(n)])],
    truth: new Map(guests.map((n) => [n, (before) => withTags(before, ['event-dec'])])),
  };
}

/** Some customers earn or spend more than once. */
export function earnedPoints(): Example {
  const entries = numbers(1, 60).map((line) => ({
    n: 1 + draw(line, 'earner', 40),
    change: 10 * (1 + draw(line, 'change', 20)) * (line % 3 === 0 ? -1 : 1),
  }));
  const truth: Example['truth'] = new Map();
  for (const { n } of entries) {
    const earned = entries.filter((entry) => entry.n === n).reduce((sum, { change }) => sum + change, 0);
    truth.set(n, (before) =>
      withAttributes(before, { points: Number(before.custom_attribute?.points ?? 0) + earned }),
    );
  }
  const rows = entries.map(({ n, change }) => [typedPhone(n), `${change > 0 ? '+' : ''}${change}`]);
  return { rows: [['Phone', 'Points'], ...rows], truth };
}
