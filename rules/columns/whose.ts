// Whether a name is that of the customer's own identifier.

import type { Attribute } from '../plan/plan.js';
import { columnName } from '../text.js';
import { squeeze } from './field-names.js';

const SOMEONE_ELSE = new RegExp(
  'refer(?:r|al)|recommend|invite|sponsor|upline|branch|store|shop(?!ify|ee|per)|outlet|staff|employee|cashier|' +
    'sales|seller|agent|manager|owner|vendor|supplier|courier|driver|emergency|guardian|parent|spouse|' +
    'recipient|receiver|createdby|แนะนำ|ผู้ชวน|สาขา|ร้าน|พนักงาน|แคชเชียร์|ผู้ขาย|เซล|ตัวแทน|ผู้ดูแล|ผู้จัดการ|' +
    'คนขับ|ฉุกเฉิน|ผู้ปกครอง|คู่สมรส|ผู้รับ|ญาติ',
);

const IDENTIFIER = /(?:^|[^a-z])(?:id|no|number|code|card)(?:$|[^a-z])|(?:member|customer)(?:id|no)|รหัส|เลข/;
/** These have numbers of their own, which change or which many friends share. */
const NOT_A_PERSON =
  /order|invoice|receipt|bill|coupon|post|zip|house|ออเดอร์|สั่งซื้อ|ใบเสร็จ|บิล|คูปอง|ไปรษณีย์|เลขที่บ้าน|บ้านเลขที่/;

export function namesSomeoneElse(column: string): boolean {
  return SOMEONE_ELSE.test(squeeze(column));
}

/** Undefined if the name does not say. */
export function namesIdentifier({ key, label }: Attribute): boolean | undefined {
  const name = columnName(`${key} ${label ?? ''}`);
  return NOT_A_PERSON.test(name) || namesSomeoneElse(name) ? false : IDENTIFIER.test(name) || undefined;
}
