// A web shop's two exports. Everyone has an email, and only some have a phone.
import { chance, draw, numbers, pad, pick } from './draw.js';
import {
  type Example,
  emailOf,
  friendOf,
  MEMBERS,
  nameOf,
  phoneOf,
  withAttributes,
  withTags,
} from './people.js';

export const SHOPPERS = MEMBERS.slice(100);
const TAGS = ['newsletter', 'wholesale', 'beans', 'songkran'];

function phoneCell(n: number): string {
  return chance(n, 'typed a phone', 55) ? `+66${phoneOf(n).slice(1)}` : '';
}

function isReached(n: number): boolean {
  const friend = friendOf(n);
  return Boolean(friend?.email || (friend?.mobile_no && phoneCell(n)));
}

export function shopCustomers(): Example {
  const truth: Example['truth'] = new Map();
  const rows = SHOPPERS.map((n) => {
    const { first, last } = nameOf(n);
    const tags = TAGS.filter((tag) => chance(n, tag, 30));
    if (isReached(n)) {
      truth.set(n, (before) => ({
        firstname: first,
        lastname: last,
        email: emailOf(n),
        ...withTags(before, tags),
      }));
    }
    return [`'${7_300_000_000_000 + n}`, first, last, emailOf(n), phoneCell(n), tags.join(', ')];
  });
  return { rows: [['Customer ID', 'First Name', 'Last Name', 'Email', 'Phone', 'Tags'], ...rows], truth };
}

/** Newest first, two a day. */
export function shopOrders(): Example {
  const orders = numbers(1001, 500)
    .map((order) => ({
      order,
      n: pick(order, 'buyer', SHOPPERS),
      day: new Date(Date.UTC(2026, 0, 1 + ((order - 1001) >> 1))).toISOString().slice(0, 10),
      satang: 9000 + 10 * draw(order, 'amount', 25_000),
    }))
    .reverse();

  const truth: Example['truth'] = new Map();
  for (const n of SHOPPERS.filter(isReached)) {
    const own = orders.filter((order) => order.n === n);
    const total_spent = own.reduce((sum, { satang }) => sum + satang, 0) / 100;
    const summary = { total_spent, order_count: own.length, last_order: own[0]?.day };
    if (own.length > 0) truth.set(n, (before) => withAttributes(before, summary));
  }
  const rows = orders.map(({ order, n, day, satang }) => [
    `#${order}`,
    emailOf(n),
    phoneCell(n),
    `${day} ${order % 2 ? 10 : 19}:${pad(draw(order, 'minute', 60), 2)}:00 +0700`,
    (satang / 100).toFixed(2),
  ]);
  return { rows: [['Order', 'Email', 'Phone', 'Paid at', 'Total'], ...rows], truth };
}
