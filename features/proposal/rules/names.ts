// What a column's name says of its cells. The lists are in the form that `squeeze` gives.
import type { Attribute, Catalog } from '../../../rules/plan/plan.js';
import { columnName } from '../../../rules/text.js';

/** "LINE ID" is missing on purpose: that is a handle, not a user id. */
const FIELD_NAMES = new Map(
  Object.entries({
    user_id: 'lineuserid lineuid',
    mobile_no:
      'mobile mobileno mobilenumber mobilephone mobilephonenumber phone phoneno phonenumber tel telno ' +
      'telephone telephoneno telephonenumber cellphone เบอร์ เบอร์โทร เบอร์โทรศัพท์ เบอร์มือถือ เบอร์ติดต่อ ' +
      'เบอร์โทรติดต่อ เบอร์โทรศัพท์มือถือ โทร โทรศัพท์ โทรศัพท์มือถือ มือถือ หมายเลขโทรศัพท์ หมายเลขโทรศัพท์มือถือ',
    email: 'email emailaddress อีเมล อีเมล์ อีเมลล์ ที่อยู่อีเมล',
    firstname: 'firstname givenname forename ชื่อจริง',
    lastname: 'lastname surname familyname นามสกุล สกุล',
    display_name: 'displayname linedisplayname linename ชื่อที่แสดง ชื่อไลน์',
  }).map(([field, names]) => [field, names.split(' ')]),
);

/** Beside a surname these hold the first name; alone they may hold the whole name. */
export const BARE_NAMES = 'name customername membername ชื่อ ชื่อลูกค้า ชื่อสมาชิก'.split(' ');
export const FULL_NAMES = (
  'fullname customerfullname namesurname firstandlastname ชื่อเต็ม ชื่อนามสกุล ชื่อสกุล ชื่อและนามสกุล ' +
  'ชื่อนามสกุลลูกค้า ชื่อสกุลลูกค้า ชื่อนามสกุลสมาชิก ชื่อสกุลสมาชิก'
).split(' ');
/** Often the shop's own id, so by name alone it is the key of last resort. */
export const BARE_USER_IDS = ['userid', 'uid'];

/** "Customer phone" and "Phone 2" are still the customer's phone. */
const OWN = /customer|member|billing|buyer|alternat(?:e|ive)|secondary|second|ของ|ลูกค้า|สมาชิก|ผู้ซื้อ|สำรอง|\d/g;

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

/** "E-mail", "first_name" and "Tel. No.:" without their punctuation. */
export function squeeze(name: string): string {
  return columnName(name).replace(/[ _.:*/()–-]/g, '');
}

export function namesOfField(field: string): string[] {
  return [...(FIELD_NAMES.get(field) ?? [squeeze(field)]), squeeze(`field.${field}`)];
}

export function namesOfAttribute({ key, label }: Attribute): string[] {
  return [key, `custom.${key}`, label ?? ''].map(squeeze).filter(Boolean);
}

/** Whether the name is that of the customer's own phone, email or user id. */
export function namesOwn(field: string, column: string): boolean {
  return namesOfField(field).includes(squeeze(column).replace(OWN, ''));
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
