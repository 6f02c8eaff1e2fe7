// One shop's orders, in each of the shapes in which shops export them.
import { chance, draw, numbers, pick } from './draw.js';
import { type Example, emailOf, friendOf, withAttributes } from './people.js';
import { SHOPPERS } from './web-shop.js';

const ITEMS = [
  { name: 'Beans 250 g', thai: 'เมล็ดกาแฟ 250 กรัม', satang: 32_000 },
  { name: 'Mug', thai: 'แก้วมัค', satang: 25_050 },
  { name: 'Dripper', thai: 'ดริปเปอร์', satang: 49_000 },
];

interface Order {
  number: number;
  n: number;
  day: string;
  items: ((typeof ITEMS)[number] & { counts: boolean })[];
}

const baht = (items: Order['items']): string =>
  (items.reduce((sum, { satang }) => sum + satang, 0) / 100).toFixed(2);

/** One order in ten is cancelled. With `byItem`, single items are. */
function ordersOf({ byItem = false } = {}): Order[] {
  return numbers(2001, 200).map((number) => ({
    number,
    n: pick(number, 'buyer', SHOPPERS),
    day: new Date(Date.UTC(2026, 0, number - 2000)).toISOString().slice(0, 10),
    items: ITEMS.slice(draw(number, 'items', 3)).map((item) => ({
      ...item,
      counts: !chance(number, `cancelled ${byItem ? item.name : ''}`, 10),
    })),
  }));
}

function truthOf(orders: Order[]): Example['truth'] {
  const truth: Example['truth'] = new Map();
  for (const n of SHOPPERS.filter((n) => friendOf(n)?.email)) {
    const own = orders.filter((order) => order.n === n && order.items.some(({ counts }) => counts));
    const items = own.flatMap((order) => order.items.filter(({ counts }) => counts));
    const summary = {
      total_spent: Number(baht(items)),
      order_count: own.length,
      last_order: own.at(-1)?.day,
    };
    if (own.length > 0) truth.set(n, (before) => withAttributes(before, summary));
  }
  return truth;
}

export function totalOnEachRow(): Example {
  const orders = ordersOf();
  const rows = orders.flatMap(({ number, n, day, items }) =>
    items.map(({ name, counts }) => [
      String(number),
      counts ? 'Completed' : 'Cancelled',
      day,
      emailOf(n),
      name,
      baht(items),
    ]),
  );
  return {
    rows: [['Order Number', 'Status', 'Date', 'Email', 'Item', 'Total'], ...rows],
    truth: truthOf(orders),
  };
}

export function totalOnFirstRow(): Example {
  const orders = ordersOf();
  const rows = orders.flatMap(({ number, n, day, items }) =>
    items.map(({ name, counts }, at) => [
      `#${number}`,
      emailOf(n),
      ...(at === 0 ? [counts ? 'paid' : 'refunded', day, baht(items)] : ['', '', '']),
      name,
    ]),
  );
  return {
    rows: [['Name', 'Email', 'Financial Status', 'Paid at', 'Total', 'Lineitem name'], ...rows],
    truth: truthOf(orders),
  };
}

export function priceForEachItem(): Example {
  const orders = ordersOf({ byItem: true });
  const rows = orders.flatMap(({ number, n, day, items }) =>
    items.map((item) => [
      String(number),
      day,
      emailOf(n),
      item.thai,
      baht([item]),
      item.counts ? 'สำเร็จ' : 'ยกเลิก',
    ]),
  );
  return { rows: [['เลขที่คำสั่งซื้อ', 'วันที่', 'อีเมล', 'สินค้า', 'ราคา', 'สถานะ'], ...rows], truth: truthOf(orders) };
}
