// Knows the columns of a file of orders by their English and Thai names.

import { type Cell, cellText } from '../table.js';
import { cleanText, columnName } from '../text.js';

const STATUS = /status|สถานะ|^(order|payment|financial) state$|^(is )?(cancell?ed|void(ed)?|refunded|ยกเลิก)$/;
/** A person's status says nothing of an order. */
const OF_A_PERSON =
  /member|customer|account|user|marital|subscri|consent|marketing|สมาชิก|ลูกค้า|สมรส|บัญชี|สถานภาพ/;

const DOCUMENT = '(sales? )?(order|receipt|invoice|bill|transaction|txn)';
const THAI_DOCUMENT = 'คำสั่งซื้อ|การสั่งซื้อ|ใบสั่งซื้อ|ใบเสร็จ(รับเงิน)?|ใบกำกับ(ภาษี)?|ใบแจ้งหนี้|บิล|ออร?์?เดอร์|ธุรกรรม|เอกสาร';
const ORDER_NUMBER = new RegExp(
  `^(${DOCUMENT} ?(no|num|number|id|code|ref|reference|name|sn|#)?|(เลขที่|เลข|หมายเลข|รหัส) ?(${THAI_DOCUMENT})|(${THAI_DOCUMENT}) ?(เลขที่|#)?)$`,
);
const HASH_NUMBER = /^#[a-z-]{0,8}\d[\w-]*$/i;

/** Fits a status that says its order does not count. */
export const CANCELLED = /cancel|refund|void|ยกเลิก|คืนเงิน|โมฆะ/i;

/** `order_no.` and `OrderNo` both give "order no". */
function wordsOf(name: string): string {
  return columnName(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').replace(/[-_.:?]/g, ' '));
}

export function isStatusColumn(name: string): boolean {
  const words = wordsOf(name);
  return STATUS.test(words) && !OF_A_PERSON.test(words);
}

/** `cells` are some of the column's. */
export function isOrderColumn(name: string, cells: (Cell | undefined)[]): boolean {
  const words = wordsOf(name);
  if (ORDER_NUMBER.test(words)) return true;
  const texts = cells.map((cell) => cleanText(cellText(cell ?? ''))).filter(Boolean);
  return !OF_A_PERSON.test(words) && texts.length > 0 && texts.every((text) => HASH_NUMBER.test(text));
}
