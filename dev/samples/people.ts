// The invented shop's customers. Each is a number, and all else follows from that.
import { chance, digest, numbers, pad, pick } from './draw.js';

/** The shop knows these by their phones alone. */
export const CUSTOMERS = numbers(1, 3000);
/** It knows these by any of phone, email and member number, or by none. */
export const MEMBERS = numbers(4001, 400);

export const TIERS = ['Bronze', 'Silver', 'Gold', 'Platinum'];
const NICKNAMES = 'ฝน แพร นัท บอส มายด์ ต้น ฟ้า เจน Ploy Bank Mint Beam Aom Golf'.split(' ');
const LAST_NAMES = 'ใจดี รักไทย ศรีสุข แสงทอง บุญมา ทองดี มั่นคง แก้วใส สุขเกษม พูลผล คำหอม จันทร์งาม'.split(' ');
/** A man's and a woman's, in turn. */
const FIRST_NAMES = Object.entries({
  somchai: 'สมชาย',
  malee: 'มาลี',
  anan: 'อนันต์',
  kanya: 'กัญญา',
  niran: 'นิรันดร์',
  pimchanok: 'พิมพ์ชนก',
  thanakorn: 'ธนากร',
  siriporn: 'ศิริพร',
  wichai: 'วิชัย',
  namthip: 'น้ำทิพย์',
  kittipong: 'กิตติพงษ์',
  orathai: 'อรทัย',
});

export interface Friend {
  user_id: string;
  display_name: string;
  firstname: string | null;
  lastname: string | null;
  mobile_no: string | null;
  email: string | null;
  custom_attribute: Record<string, unknown> | null;
}

/** A file, and what importing it makes of each friend whom it reaches. */
export interface Example {
  rows: string[][];
  truth: Map<number, (before: Friend) => Partial<Friend>>;
}

export function nameOf(n: number): { first: string; last: string; isMan: boolean } {
  const name = pick(n, 'first name', FIRST_NAMES);
  return {
    first: name[1],
    last: pick(n, 'last name', LAST_NAMES),
    isMan: FIRST_NAMES.indexOf(name) % 2 === 0,
  };
}

export function emailOf(n: number): string {
  return `${pick(n, 'first name', FIRST_NAMES)[0]}${n}@example.com`;
}

export function memberNumberOf(n: number): string {
  return `M${pad(n, 6)}`;
}

export function phoneOf(n: number): string {
  return `${pick(n, 'prefix', ['061', '065', '081', '086', '089', '092'])}000${pad(n, 4)}`;
}

export function lineId(n: number): string {
  return `U${digest(n, 'line id').toString('hex', 0, 16)}`;
}

/** As the account holds the customer before any import. Undefined for one who is no friend. */
export function friendOf(n: number): Friend | undefined {
  const isMember = n > CUSTOMERS.length;
  if (chance(n, 'is no friend', isMember ? 8 : 2)) return undefined;
  const stored = {
    ...(isMember && chance(n, 'gave a member number', 50) && { member_no: memberNumberOf(n) }),
    ...(isMember && chance(n, 'has a tag', 30) && { tags: ['songkran'] }),
  };
  return {
    user_id: lineId(n),
    display_name: pick(n, 'nickname', NICKNAMES),
    firstname: null,
    lastname: null,
    mobile_no: !isMember || chance(n, 'gave a phone', 70) ? phoneOf(n) : null,
    email: isMember && chance(n, 'gave an email', 60) ? emailOf(n) : null,
    custom_attribute: Object.keys(stored).length > 0 ? stored : null,
  };
}

export function withAttributes({ custom_attribute }: Friend, attributes: object): Partial<Friend> {
  return { custom_attribute: { ...custom_attribute, ...attributes } };
}

export function withTags(friend: Friend, added: string[]): Partial<Friend> {
  const stored = (friend.custom_attribute?.tags ?? []) as string[];
  return added.length > 0 ? withAttributes(friend, { tags: [...new Set([...stored, ...added])] }) : {};
}
