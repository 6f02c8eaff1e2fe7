// What a column's name says of its cells. The lists are in the form that `squeeze` gives.

import { squeeze } from '../../../rules/columns/field-names.js';
import { namesSomeoneElse } from '../../../rules/columns/whose.js';
import type { Attribute, Catalog } from '../../../rules/plan/plan.js';

/** Beside a surname these hold the first name; alone they may hold the whole name. */
export const BARE_NAMES = 'name customername membername ชื่อ ชื่อลูกค้า ชื่อสมาชิก'.split(' ');
export const FULL_NAMES = (
  'fullname customerfullname namesurname firstandlastname ชื่อเต็ม ชื่อนามสกุล ชื่อสกุล ชื่อและนามสกุล ' +
  'ชื่อนามสกุลลูกค้า ชื่อสกุลลูกค้า ชื่อนามสกุลสมาชิก ชื่อสกุลสมาชิก'
).split(' ');
/** Often the shop's own id, so by name alone it is the key of last resort. */
export const BARE_USER_IDS = ['userid', 'uid'];

const MEMBER_NUMBER =
  /^(?:(?:member(?:ship)?|customer|loyalty)(?:card)?(?:id|no|num|number|code|#)|(?:member|loyalty)card|(?:รหัส|เลข|เลขที่|หมายเลข)(?:บัตร)?(?:สมาชิก|ลูกค้า))$/;

export function namesOfAttribute({ key, label }: Attribute): string[] {
  return [key, `custom.${key}`, label ?? ''].map(squeeze).filter(Boolean);
}

/** "LINE ID" and "UID" do, once their values have shown them to be real user ids. */
export function hintsAtUserId(column: string): boolean {
  return /line|uid|userid|ไลน์/.test(squeeze(column)) && !namesSomeoneElse(column);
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
