// What a column's name says of its cells. The lists are in the form that `squeeze` gives.
import { squeeze } from '../../../rules/columns/field-names.js';
import type { Attribute, Catalog } from '../../../rules/plan/plan.js';
import { columnName } from '../../../rules/text.js';

/** Beside a surname these hold the first name; alone they may hold the whole name. */
export const BARE_NAMES = 'name customername membername ชื่อ ชื่อลูกค้า ชื่อสมาชิก'.split(' ');
export const FULL_NAMES = (
  'fullname customerfullname namesurname firstandlastname ชื่อเต็ม ชื่อนามสกุล ชื่อสกุล ชื่อและนามสกุล ' +
  'ชื่อนามสกุลลูกค้า ชื่อสกุลลูกค้า ชื่อนามสกุลสมาชิก ชื่อสกุลสมาชิก'
).split(' ');
/** Often the shop's own id, so by name alone it is the key of last resort. */
export const BARE_USER_IDS = ['userid', 'uid'];

const SOMEONE_ELSE = new RegExp(
  'refer(?:r|al)|recommend|invite|sponsor|upline|branch|store|shop(?!ify|ee|per)|outlet|staff|employee|cashier|' +
    'sales|seller|agent|manager|owner|vendor|supplier|courier|driver|emergency|guardian|parent|spouse|' +
    'recipient|receiver|createdby|แนะนำ|ผู้ชวน|สาขา|ร้าน|พนักงาน|แคชเชียร์|ผู้ขาย|เซล|ตัวแทน|ผู้ดูแล|ผู้จัดการ|' +
    'คนขับ|ฉุกเฉิน|ผู้ปกครอง|คู่สมรส|ผู้รับ|ญาติ',
);

const IDENTIFIER = /(?:^|[^a-z])(?:id|no|number|code|card)(?:$|[^a-z])|(?:member|customer)(?:id|no)|รหัส|เลข/;
const MEMBER_NUMBER =
  /^(?:(?:member(?:ship)?|customer|loyalty)(?:card)?(?:id|no|num|number|code|#)|(?:member|loyalty)card|(?:รหัส|เลข|เลขที่|หมายเลข)(?:บัตร)?(?:สมาชิก|ลูกค้า))$/;
/** These have numbers of their own, which change or which many friends share. */
const NOT_A_PERSON =
  /order|invoice|receipt|bill|coupon|post|zip|house|ออเดอร์|สั่งซื้อ|ใบเสร็จ|บิล|คูปอง|ไปรษณีย์|เลขที่บ้าน|บ้านเลขที่/;

export function namesOfAttribute({ key, label }: Attribute): string[] {
  return [key, `custom.${key}`, label ?? ''].map(squeeze).filter(Boolean);
}

/** "LINE ID" and "UID" do, once their values have shown them to be real user ids. */
export function hintsAtUserId(column: string): boolean {
  return /line|uid|userid|ไลน์/.test(squeeze(column)) && !namesSomeoneElse(column);
}

export function namesSomeoneElse(column: string): boolean {
  return SOMEONE_ELSE.test(squeeze(column));
}

/** Undefined if the name does not say. */
export function namesIdentifier({ key, label }: Attribute): boolean | undefined {
  const name = columnName(`${key} ${label ?? ''}`);
  return NOT_A_PERSON.test(name) || namesSomeoneElse(name) ? false : IDENTIFIER.test(name) || undefined;
}

export function namesMemberNumber(column: string): boolean {
  return MEMBER_NUMBER.test(squeeze(column));
}

/** The attribute of that type with the first of these names that any has. */
export function attributeNamed(
  { attributes }: Catalog,
  dataType: string,
  names: string[],
): Attribute | undefined {
  const ofType = attributes.filter((attribute) => attribute.dataType === dataType);
  return names.flatMap((name) => ofType.filter((attribute) => namesOfAttribute(attribute).includes(name)))[0];
}
