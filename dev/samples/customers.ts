// The file that the demo imports: ordinary columns, with a few faulty cells.
import { chance, draw, numbers, pad, pick } from './draw.js';
import { CUSTOMERS, emailOf, lineId, nameOf, phoneOf, TIERS } from './people.js';

const THAI_MONTHS = 'ม.ค. ก.พ. มี.ค. เม.ย. พ.ค. มิ.ย. ก.ค. ส.ค. ก.ย. ต.ค. พ.ย. ธ.ค.'.split(' ');

const TARGETS = {
  'First Name': 'field.firstname',
  'Last Name': 'field.lastname',
  Email: 'field.email',
  'Member Tier': 'custom.member_tier',
  Points: 'custom.points',
  'Member Since': 'custom.member_since',
};

type Row = Record<'Phone' | keyof typeof TARGETS, string>;

/** The flags of `friendmap import` that fit examples/customers.csv. */
export const SAMPLE_MAPPING_FLAGS = [
  ...['--key', 'Phone=mobile_no'],
  ...Object.entries(TARGETS).flatMap(([column, target]) => ['--map', `${column}=${target}`]),
];

export const PHONE_SPELLINGS: ((phone: string) => string)[] = [
  (phone) => phone,
  (phone) => `${phone.slice(0, 3)}-${phone.slice(3, 6)}-${phone.slice(6)}`,
  (phone) => `${phone.slice(0, 3)} ${phone.slice(3, 6)} ${phone.slice(6)}`,
  (phone) => `+66${phone.slice(1)}`,
  (phone) => phone.slice(1),
];

const DATE_SPELLINGS: ((year: number, month: number, day: number) => string)[] = [
  (year, month, day) => `${year}-${pad(month, 2)}-${pad(day, 2)}`,
  (year, month, day) => `${pad(day, 2)}/${pad(month, 2)}/${year}`,
  (year, month, day) => `${day} ${THAI_MONTHS[month - 1]} ${year + 543}`,
];

const FAULTS: ((row: Row) => Partial<Row>)[] = [
  (row) => ({ Email: row.Email.replace('@', ' at ') }),
  (row) => ({ Email: row.Email.replace('.com', '') }),
  () => ({ Phone: '' }),
  () => ({ Phone: '8.1E+08' }),
  () => ({ 'First Name': '??????' }),
  () => ({ 'Member Tier': 'Diamond' }),
  () => ({ Points: '#N/A' }),
  () => ({ Points: 'ไม่ทราบ' }),
  () => ({ 'Member Since': '31/02/2024' }),
];

export function customerRows(): string[][] {
  return [['Phone', ...Object.keys(TARGETS)], ...CUSTOMERS.map((n) => Object.values(customerRow(n)))];
}

function customerRow(n: number): Row {
  const { first, last } = nameOf(n);
  const spellDate = pick(n, 'date spelling', DATE_SPELLINGS);
  const row = {
    Phone: pick(n, 'phone spelling', PHONE_SPELLINGS)(phoneOf(n)),
    'First Name': first,
    'Last Name': last,
    Email: emailOf(n),
    'Member Tier': pick(n, 'tier', TIERS),
    Points: draw(n, 'points', 25_000).toLocaleString('en-US'),
    'Member Since': spellDate(2018 + draw(n, 'year', 8), 1 + draw(n, 'month', 12), 1 + draw(n, 'day', 28)),
  };
  return chance(n, 'is faulty', 2) ? { ...row, ...pick(n, 'fault', FAULTS)(row) } : row;
}

/** Five customers, twelve strangers, one of those twice, and two cells that are no id. */
export function lineIdRows(): string[][] {
  const strangers = numbers(CUSTOMERS.length + 1, 12);
  const ids = [...CUSTOMERS.slice(0, 5), ...strangers, CUSTOMERS.length + 1].map(lineId);
  return ['LINE User ID', ...ids, 'U1234', 'somchai_line'].map((cell) => [cell]);
}
