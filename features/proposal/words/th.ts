import { figure, percent, quote, quoteAll } from '../../../words/quoting.js';
import { separatorNames } from '../../../words/th/cells.js';
import type { proposal as english } from './en.js';
import { COLUMNS_LISTED } from './en.js';

const FIELDS: Record<string, string> = { mobile_no: 'เบอร์โทร', email: 'อีเมล', user_id: 'ไอดีผู้ใช้ LINE ' };

const fieldName = (field: string): string => FIELDS[field] ?? ` ${field} `;

const readAs = ({ column, from, to }: { column: string; from: string; to: string }): string =>
  `ในคอลัมน์ ${quote(column)} คำว่า ${quote(from)} จะอ่านเป็น${to ? ` ${quote(to)}` : 'ช่องว่าง'}`;

export const proposal: typeof english = {
  proposed: () => 'การตั้งค่าที่แนะนำ:',
  'proposed.confirm': () => 'นำเข้าตามนี้หรือไม่',
  'proposed.earlier_job': ({ job }) => `ใช้การตั้งค่าเดียวกับการนำเข้า #${job} ซึ่งมีคอลัมน์เหมือนไฟล์นี้`,
  'proposed.corrected_job': ({ job }) => `ไฟล์นี้แก้ไขการนำเข้า #${job} จึงใช้การตั้งค่าเดิม`,
  'proposed.export': () => 'ไฟล์นี้ส่งออกจากระบบ จึงบันทึกเฉพาะช่องที่แก้ไข ช่องที่ลบจนว่างจะล้างค่าเดิม',
  'proposed.sheet': ({ sheet }) => `ใช้ชีต ${quote(sheet)} เพราะเป็นชีตแรกที่มีคอลัมน์สำหรับค้นหาเพื่อน`,
  'proposed.key_by_name': ({ column, field, share }) =>
    `คอลัมน์ ${quote(column)} มีชื่อตรงกับ${fieldName(field)}และพบเพื่อนใน ${percent(share)} ของแถวแรก ๆ`,
  'proposed.key_by_values': ({ column, field, share }) =>
    `ข้อมูลในคอลัมน์ ${quote(column)} เป็น${fieldName(field)}และพบเพื่อนใน ${percent(share)} ของแถวแรก ๆ`,
  'proposed.other_people': ({ column }) =>
    `ไม่ใช้คอลัมน์ ${quote(column)} ค้นหาเพื่อน เพราะน่าจะเป็นข้อมูลของคนอื่น ไม่ใช่ของลูกค้า`,
  'proposed.full_name': ({ column }) => `คอลัมน์ ${quote(column)} เป็นชื่อเต็ม จึงแยกเป็นชื่อกับนามสกุล และตัดคำนำหน้าออก`,
  'proposed.member_number': ({ column }) =>
    `ใช้คอลัมน์ ${quote(column)} ค้นหาเพื่อนด้วย เมื่อบันทึกแล้ว ครั้งต่อไปจะหาสมาชิกเจอแม้เปลี่ยนเบอร์ และรู้ได้เมื่อเบอร์เดิมกลายเป็นของคนอื่น`,
  'proposed.orders': ({ order }) =>
    `ไฟล์นี้น่าจะเป็นรายการคำสั่งซื้อ${order ? ` โดยมีเลขที่คำสั่งซื้ออยู่ในคอลัมน์ ${quote(order)}` : ''}`,
  'proposed.timestamp': ({ column }) =>
    `คอลัมน์ ${quote(column)} บอกเวลาที่ตอบ หากบันทึกลงฟิลด์วันที่ จะกันไม่ให้คำตอบเก่าเขียนทับคำตอบใหม่ได้`,
  'proposed.only_these': ({ target }) =>
    `เพื่อนที่ไม่อยู่ในไฟล์จะยังมีค่าเดิมใน ${target} หากต้องการให้มีค่านี้เฉพาะเพื่อนในไฟล์ ให้เพิ่ม --exclusive ${target}`,
  'proposed.same_word': (word) => `${readAs(word)} เพราะมีความหมายเดียวกัน`,
  'proposed.earlier_word': (word) => `${readAs(word)} เหมือนในการนำเข้า #${word.job}`,

  'question.order_statuses': ({ column }) => `สถานะใดในคอลัมน์ ${quote(column)} ที่นับเป็นยอดขาย`,
  'question.repeated_orders': ({ column, order }) =>
    `คำสั่งซื้อเดียวกันในคอลัมน์ ${quote(order)} มีหลายแถว ต้องการนับ ${quote(column)} อย่างไร`,
  'question.all_or_new': () => 'ไฟล์นี้มีคำสั่งซื้อทั้งหมด หรือเฉพาะคำสั่งซื้อใหม่',
  'question.newest_row': ({ column }) =>
    `คอลัมน์ ${quote(column)} บอกเวลาที่ตอบ ต้องการใช้เฉพาะคำตอบล่าสุดของเพื่อนแต่ละคนหรือไม่`,
  'question.two_digit_years': ({ column, cell }) =>
    `คอลัมน์ ${quote(column)} มีปีที่เขียนแค่สองหลัก เช่น ${quote(cell)} หมายถึงปีแบบไหน`,
  'question.signed_numbers': ({ column, cell, signed, of }) =>
    `ในแถวแรก ๆ ของคอลัมน์ ${quote(column)} มีตัวเลขที่มีเครื่องหมายบวก ${signed} จาก ${of} ค่า เช่น ${quote(cell)} คำตอบจะใช้กับทั้งคอลัมน์ รวมถึงตัวเลขที่ไม่มีเครื่องหมายด้วย ตัวเลขทั้งหมดเป็นยอดเพิ่มลด หรือยอดรวม`,
  'question.list_separators': ({ column, cell }) =>
    `คอลัมน์ ${quote(column)} มีทั้งจุลภาค เช่น ${quote(cell)} และเครื่องหมายคั่นแบบอื่น ต้องการแยกรายการด้วยเครื่องหมายใด`,
  'question.several_rows': ({ column, row, other }) =>
    `แถว ${row} และแถว ${other} เป็นเพื่อนคนเดียวกัน แต่ค่าในคอลัมน์ ${quote(column)} ไม่ตรงกัน ต้องการบันทึกค่าไหน`,

  'answer.status': ({ value, count }) =>
    `${value || 'ไม่มีสถานะ: ไม่ต้องเลือกหากเป็นแถวสินค้าถัดไปของคำสั่งซื้อเดียวกัน'} (${figure(count)} แถว)`,
  'answer.per': ({ columns: [order, ...items] }) => {
    if (!order) return 'นับทุกแถว';
    return items.length > 0
      ? `นับสินค้าแต่ละรายการในคำสั่งซื้อครั้งเดียว ตาม ${quoteAll([order, ...items])}`
      : `นับคำสั่งซื้อละครั้ง ตาม ${quote(order)}`;
  },
  'answer.new_orders': ({ byId }) =>
    `เฉพาะคำสั่งซื้อใหม่ เช่น ของเดือนนี้: บวกเพิ่มจากยอดเดิม ${byId ? 'คำสั่งซื้อที่เคยนับแล้วจะไม่ถูกนับซ้ำ' : 'ต้องไม่มีคำสั่งซื้อที่เคยนำเข้าแล้ว'}`,
  'answer.all_orders': () => 'ทั้งหมดตั้งแต่เริ่มขาย: ใช้แทนยอดเดิม',
  'answer.newest_row': () => 'ใช่: ไม่นำเข้าแถวที่เก่ากว่าข้อมูลที่มีอยู่',
  'answer.any_row': () => 'ไม่: บันทึกวันที่อย่างเดียว',
  'answer.years': ({ era, century, day }) =>
    `ปี ${era === 'buddhist' ? 'พ.ศ.' : 'ค.ศ.'} ` +
    `${century === 'past' ? 'ที่ผ่านมาแล้ว เช่น วันเกิด' : 'ที่ใกล้วันนี้ที่สุด'}${day ? ` (${day})` : ''}`,
  'answer.separators': ({ separators }) =>
    `แยกด้วย${separatorNames(separators)}${separators.includes(',') ? '' : ' ส่วนจุลภาคถือเป็นส่วนหนึ่งของรายการ'}`,
  'answer.add': () => 'ยอดเพิ่มลด: บวกเข้ากับค่าเดิม',
  'answer.set': () => 'ยอดรวม: เขียนทับค่าเดิม',
  'answer.first': () => 'ค่าของแถวแรก',
  'answer.last': () => 'ค่าของแถวสุดท้าย',
  'answer.sum': () => 'ผลรวม',
  'answer.min': () => 'ค่าน้อยที่สุด หรือวันที่เก่าที่สุด',
  'answer.max': () => 'ค่ามากที่สุด หรือวันล่าสุด',
  'answer.count': () => 'จำนวนแถวที่มีค่า',
  'answer.agree': () => 'ไม่บันทึก: ข้ามเพื่อนที่มีค่าไม่ตรงกัน',
  'answer.merge': () => 'ค่าของแถวสุดท้าย สำหรับทุกคอลัมน์',
  'missing_column.in_sample': ({ column, columns }) =>
    `ไฟล์ไม่มีคอลัมน์ ${quote(column)} หรือมีชื่อนี้ซ้ำกัน คอลัมน์ในไฟล์คือ ${quoteAll(columns, COLUMNS_LISTED)}`,
  'no_proposal.key': ({ columns }) =>
    `ไม่พบคอลัมน์ที่ใช้ค้นหาเพื่อนได้ กรุณาระบุด้วย --key คอลัมน์ในไฟล์คือ ${quoteAll(columns, COLUMNS_LISTED)}`,
  'no_proposal.mappings': ({ columns }) =>
    `ไม่พบคอลัมน์ที่ตรงกับข้อมูลของเพื่อน กรุณาระบุด้วย --map หรือ --value คอลัมน์ในไฟล์คือ ${quoteAll(columns, COLUMNS_LISTED)}`,
  unanswered_question: ({ flags }) =>
    `ยังไม่ได้นำเข้า เพราะมีคำถามที่ต้องให้คุณตอบก่อน กรุณาตอบด้วยตัวเลือก ${flags.join(', ')}`,
  not_confirmed: () => 'ยังไม่ได้นำเข้า กรุณาตอบ y เพิ่ม --yes หรือระบุ --key และ --map',
};
