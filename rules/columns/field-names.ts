// What files call a friend's fields. The lists are in the form that `squeeze` gives.

import { columnName } from '../text.js';

/** "LINE ID" is missing on purpose: that is a handle, not a user id. */
const FIELD_NAMES = new Map(
  Object.entries({
    user_id: 'lineuserid lineuid lineuseridfriendmap',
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

/** "Customer phone" and "Phone 2" are still the customer's phone. */
const OWN = /customer|member|billing|buyer|alternat(?:e|ive)|secondary|second|ของ|ลูกค้า|สมาชิก|ผู้ซื้อ|สำรอง|\d/g;

/** "E-mail", "first_name" and "Tel. No.:" without their punctuation. */
export function squeeze(name: string): string {
  return columnName(name).replace(/[ _.:*/()–-]/g, '');
}

export function namesOfField(field: string): string[] {
  return [...(FIELD_NAMES.get(field) ?? [squeeze(field)]), squeeze(`field.${field}`)];
}

/** Whether the name is that of the customer's own phone, email or user id. */
export function namesOwn(field: string, column: string): boolean {
  return namesOfField(field).includes(squeeze(column).replace(OWN, ''));
}
