import type { attributes as english } from './en.js';

export const attributes: typeof english = {
  attribute_exists: ({ key, type }) => `บัญชีนี้มีฟิลด์ "${key}" (${type}) อยู่แล้ว กรุณาใช้ฟิลด์นั้น หรือตั้งคีย์อื่น`,
  attribute_refused: ({ key, rule }) => `CMS ไม่รับฟิลด์ "${key}"${rule ? ` (${rule})` : ''} กรุณาสร้างใน CMS แทน`,
  may_not_define: () =>
    'friendmap ไม่มีสิทธิ์เพิ่มข้อมูลใน attribute_definition กรุณาสร้างฟิลด์ใน CMS หรือให้สิทธิ์ตามที่ "friendmap doctor" แสดง',
  'invalid_attribute.key': ({ key }) =>
    `ใช้ "${key}" เป็นคีย์ไม่ได้ ต้องขึ้นต้นด้วยตัวอักษร และมีเฉพาะตัวอักษร ตัวเลข _ หรือ - ไม่เกิน 64 ตัว`,
  'invalid_attribute.no_options': () => 'ฟิลด์แบบตัวเลือกต้องมีอย่างน้อยหนึ่งตัวเลือก',
  'invalid_attribute.options': ({ type }) => `ตัวเลือกใช้ได้กับฟิลด์แบบ select หรือ list เท่านั้น แต่ฟิลด์นี้เป็น ${type}`,
  'invalid_attribute.option_twice': ({ option }) => `ตัวเลือก "${option}" ซ้ำกัน`,
};
