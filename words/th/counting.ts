import type { counting as english } from '../en/counting.js';
import { figure, quote, quoteAll } from '../quoting.js';

const EVERY_ROW = 'หากทุกแถวต้องนับจริง ให้เลือกนับทุกแถว (per ว่าง)';
const START_ANEW =
  'กรุณานำเข้าคำสั่งซื้อทั้งหมดหนึ่งครั้งแบบเขียนทับยอดเดิม (set) หรือหากยังไม่เคยนับคำสั่งซื้อเหล่านี้เลย ให้ยืนยันนำเข้า (again)';
const WAYS_ON =
  'หากเป็นไฟล์เดิมที่แก้ไขแล้ว ให้นำเข้าแบบแก้ไข (corrects) ซึ่งจะบวกเฉพาะส่วนที่ยังขาด หากเป็นยอดใหม่จริง ให้ยืนยันบวกทั้งหมด (again)';

export const counting: typeof english = {
  'unclear_orders.repeated': ({ column, rows, target }) =>
    `แถว ${rows[0]} กับแถว ${rows[1]} เป็นของเพื่อนคนเดียวกันและมี ${quote(column)} เดียวกัน ${quote(target)} จึงอาจนับคำสั่งซื้อนั้นซ้ำ ยังไม่ได้นำเข้า กรุณาเลือกนับคำสั่งซื้อละครั้งตามคอลัมน์นี้ (per) ${EVERY_ROW}`,
  'unclear_orders.cancelled': ({ column, status }) =>
    `คอลัมน์ ${quote(column)} มีค่า ${quote(status)} คำสั่งซื้อที่ยกเลิกจึงอาจถูกนับไปด้วย ยังไม่ได้นำเข้า กรุณาเลือกสถานะที่ต้องการนับ (where) ${EVERY_ROW}`,
  'unclear_orders.without_ids': ({ job, target }) =>
    `การนำเข้า #${job} นับยอดลงใน ${quote(target)} โดยไม่มีเลขที่คำสั่งซื้อ จึงไม่ทราบว่ารวมคำสั่งซื้อใดไปแล้ว ยังไม่ได้นำเข้า ${START_ANEW}`,
  'unclear_orders.other_ids': ({ job, target, columns }) =>
    `การนำเข้า #${job} นับยอดลงใน ${quote(target)} ตามคอลัมน์อื่น (${quoteAll(columns)}) จึงเทียบกับคำสั่งซื้อในไฟล์นี้ไม่ได้ ยังไม่ได้นำเข้า ${START_ANEW}`,

  'already_imported.alike': ({ job, target, friends }) =>
    `ไฟล์นี้คล้ายกับไฟล์ของการนำเข้า #${job} ซึ่งบวกยอดเดียวกันลงใน ${quote(target)} ให้เพื่อนในไฟล์นี้แล้ว ${figure(friends)} คน จึงยังไม่ได้บวกเพิ่ม ${WAYS_ON}`,
  'already_imported.no_notes': ({ target }) =>
    `ไฟล์นี้เป็นรายการแถวที่ถูกข้าม แต่คอลัมน์ import_notes หายไป จึงไม่ทราบว่าแถวใดเคยบวกลงใน ${quote(target)} แล้ว ยังไม่ได้บวกเพิ่ม กรุณาดาวน์โหลดรายการใหม่ หรือระบุว่าไฟล์นี้แก้ไขการนำเข้าครั้งใด (corrects)`,
  'already_imported.expired': ({ job, days }) =>
    `การนำเข้า #${job} ผ่านมาเกิน ${days} วันและไม่ได้เก็บยอดที่บวกไว้แล้ว จึงแก้ไขไม่ได้ ยังไม่ได้บวกเพิ่ม กรุณานำเข้าเฉพาะแถวที่ยังขาดเป็นไฟล์ใหม่`,
  'invalid_mapping.corrects': ({ job }) => `บัญชีนี้ไม่มีการนำเข้า #${job} ให้แก้ไข`,

  'invalid_mapping.per_counts': ({ target }) =>
    `${quote(target)} ตั้งให้นับคำสั่งซื้อละครั้ง (per) ซึ่งใช้ได้เฉพาะเมื่อรวมยอด นับจำนวน หรือบวกเพิ่ม และใช้กับการเติมเฉพาะช่องว่างไม่ได้`,
  'invalid_mapping.as_of_sets': ({ target }) =>
    `${quote(target)} ใช้บอกว่าแถวใดใหม่ที่สุด (asOf) จึงตั้งให้เติมเฉพาะช่องว่าง หรือข้ามเฉพาะช่องที่ผิดไม่ได้`,
  'invalid_mapping.as_of_once': ({ target }) =>
    `ใช้วันที่บอกว่าแถวใดใหม่ที่สุดได้เพียงคอลัมน์เดียว กรุณาเอา asOf ออกจาก ${quote(target)}`,
  'invalid_mapping.as_of_counts': ({ target }) =>
    `เมื่อใช้ ${quote(target)} เลือกแถวที่ใหม่ที่สุด (asOf) จะรวมยอด นับจำนวน หรือบวกเพิ่มด้วยไม่ได้ หากต้องการวันที่ซื้อล่าสุด ให้เลือกค่ามากที่สุด (combine: max)`,
  'invalid_mapping.exclusive_gives': ({ target }) =>
    `${quote(target)} ตั้งให้มีเฉพาะเพื่อนในไฟล์นี้ (exclusive) จึงต้องเป็นการใส่รายการให้เพื่อน ไม่ใช่การเอาออกหรือเติมเฉพาะช่องว่าง`,
  'invalid_mapping.exclusive_refunds': () =>
    'การนับคำสั่งซื้อตามสถานะ ใช้พร้อมกับรายการที่ให้เฉพาะเพื่อนในไฟล์นี้ (exclusive) ไม่ได้ กรุณานำเข้าไฟล์นี้สองครั้ง ครั้งละอย่าง',
};
