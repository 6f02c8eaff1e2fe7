import type { mappings as english } from '../en/mappings.js';
import type { NearSpelling } from '../issues.js';
import { clip, quote, quoteAll } from '../quoting.js';

export const nearSpelling = ({ given, meant }: NearSpelling): string =>
  `ไม่มีการตั้งค่าชื่อ ${quote(given)} หมายถึง ${quote(meant)} หรือไม่`;

export const mappings: typeof english = {
  'invalid_mapping.key': () => 'ยังไม่ได้ระบุวิธีค้นหาเพื่อน กรุณาเลือกคอลัมน์ในไฟล์ และข้อมูลของเพื่อนที่จะใช้เทียบกัน',
  'invalid_mapping.further_keys': ({ most }) =>
    `เพิ่มคอลัมน์ที่ใช้ค้นหาเพื่อนได้อีกไม่เกิน ${most} คอลัมน์ และต้องระบุข้อมูลของเพื่อนที่จะใช้เทียบให้ครบทุกคอลัมน์`,
  'invalid_mapping.none': () => 'ยังไม่ได้เลือกข้อมูลที่จะนำเข้า กรุณาจับคู่อย่างน้อยหนึ่งคอลัมน์',
  'invalid_mapping.too_large': () =>
    'การนำเข้าแต่ละครั้งจับคู่ได้ไม่เกิน 1,000 รายการ และการตั้งค่าทั้งหมดต้องมีขนาดไม่เกิน 1 MiB กรุณาลดจำนวนค่าที่ใช้แทน หรือแบ่งคอลัมน์ไปนำเข้าหลายครั้ง',
  'invalid_mapping.incomplete': ({ position }) =>
    `การจับคู่รายการที่ ${position} ยังไม่ครบ กรุณาเลือกฟิลด์ปลายทาง แล้วเลือกคอลัมน์ในไฟล์หรือใส่ค่าเดียวสำหรับทุกคน อย่างใดอย่างหนึ่ง`,
  'invalid_mapping.unknown_choice': ({ position, option, choices }) =>
    `การจับคู่รายการที่ ${position} ตั้งค่า ${option} ไม่ถูกต้อง ค่าที่ใช้ได้คือ ${quoteAll(choices)}`,
  'invalid_mapping.near_spelling': ({ position, ...near }) =>
    `${position ? `การจับคู่รายการที่ ${position} ` : 'วิธีค้นหาเพื่อน'}น่าจะมีคำที่สะกดผิด ${nearSpelling(near)}`,
  'invalid_mapping.replacements': ({ position, most }) =>
    `รายการแทนค่าของการจับคู่รายการที่ ${position} ไม่ถูกต้อง ใส่ได้ไม่เกิน ${most} คู่ และค่าที่ใช้แทนต้องเป็นข้อความ ตัวเลข ใช่/ไม่ใช่ หรือค่าว่าง`,
  'invalid_mapping.replaced_twice': ({ target, text }) =>
    `รายการแทนค่าของ ${quote(target)} กำหนดให้ ${quote(text)} เป็นสองค่าที่ต่างกัน กรุณาเก็บไว้ค่าเดียว (ตัวพิมพ์เล็กและใหญ่ถือว่าเหมือนกัน)`,
  'invalid_mapping.target_twice': ({ columns, target }) =>
    `${columns.map(quote).join(' และ ')} จับคู่กับ ${quote(target)} เหมือนกัน กรุณาเลือกไว้อย่างเดียว`,
  'invalid_mapping.misfit_option': ({ target, option, choice }) =>
    `การตั้งค่า ${option} (${clip(choice)}) ใช้กับชนิดข้อมูลของ ${quote(target)} ไม่ได้ กรุณาเอาออก หรือเลือกฟิลด์อื่น`,
  'invalid_mapping.option_needs': ({ target, option, needs }) =>
    `การจับคู่กับ ${quote(target)} ตั้งค่า ${option} ไว้ ซึ่งต้องใช้คู่กับ ${needs} กรุณาระบุทั้งสองอย่าง`,
  'invalid_mapping.misfit_value': ({ target, text }) =>
    `ค่า ${quote(text)} ใช้กับ ${quote(target)} ไม่ได้ กรุณาใส่ค่าให้ตรงกับชนิดข้อมูลของฟิลด์นี้`,
  'invalid_mapping.combined_log': () =>
    'ไฟล์นี้มีเฉพาะแถวที่ถูกข้าม จึงนำมารวมยอดของเพื่อนแต่ละคนไม่ได้ กรุณาแก้ที่ไฟล์ต้นฉบับ แล้วนำเข้าไฟล์นั้นอีกครั้ง',
  'invalid_mapping.fix_column': ({ row, column }) =>
    `ค่าที่แก้ไว้ของแถว ${row} ระบุคอลัมน์ ${quote(column)} ซึ่งไม่มีในไฟล์ หรือมีชื่อซ้ำกัน กรุณาแก้ชื่อคอลัมน์ หรือเอาค่านี้ออก`,
  'invalid_mapping.fix_row': ({ row, column }) =>
    `ค่าที่แก้ไว้ของคอลัมน์ ${quote(column)} ระบุแถว ${row} ซึ่งไม่มีข้อมูลในไฟล์ กรุณาใช้เลขแถวตามที่เห็นใน Excel หรือเอาค่านี้ออก`,
  'invalid_mapping.fixed_twice': ({ row, column }) =>
    `คอลัมน์ ${quote(column)} แถว ${row} มีค่าที่แก้ไว้สองค่า กรุณาเก็บไว้ค่าเดียว`,
  'invalid_input.fixes_need_postgres': () =>
    'ค่าที่แก้รายแถวเป็นข้อมูลของลูกค้า จึงต้องเก็บใน Postgres และส่งผ่าน Temporal ไม่ได้ กรุณาส่งทาง API ทางบรรทัดคำสั่ง หรือทาง bridge ที่ตั้งค่า DATABASE_URL ไว้',
  'unknown_target.key': ({ field }) =>
    `ค้นหาเพื่อนด้วย ${quote(field)} ไม่ได้ กรุณาใช้เบอร์โทรศัพท์ อีเมล ไอดีผู้ใช้ LINE หรือฟิลด์ที่ร้านสร้างเอง`,
  'unknown_target.field': ({ target, fields }) =>
    `นำเข้าข้อมูลลงใน ${quote(target)} ไม่ได้ กรุณาเลือกฟิลด์ที่ร้านสร้างเอง หรือฟิลด์เหล่านี้: ${quoteAll(fields)}`,
  'unknown_target.attribute': ({ key, keys }) =>
    `บัญชีนี้ไม่มีฟิลด์ ${quote(key)} กรุณาสร้างใน CMS ก่อน${keys.length > 0 ? ` หรือเลือกจาก ${quoteAll(keys)}` : ''}`,
  'unknown_target.type': ({ key, type }) =>
    `ฟิลด์ ${quote(key)} เป็นข้อมูลชนิด ${quote(type)} ซึ่งยังนำเข้าไม่ได้ กรุณาข้ามฟิลด์นี้`,
  already_imported: ({ job, target }) =>
    `การนำเข้า #${job} บวกยอดจากไฟล์นี้เข้า ${quote(target)} ไปแล้ว ครั้งนี้จึงไม่ได้บวกเพิ่ม หากต้องการบวกเฉพาะส่วนที่ยังขาด ให้นำเข้าแบบแก้ไข (corrects) หรือถ้าตั้งใจบวกซ้ำ ให้เลือกบวกอีกครั้ง`,
  'already_imported.half_undone': ({ job }) =>
    `การนำเข้า #${job} เคยบวกยอดไปแล้ว และยังย้อนกลับไม่ครบ กรุณาย้อนกลับให้เสร็จก่อน`,
};
