import { figure, percent, quote, quoteAll } from '../../../words/quoting.js';
import { type saved as english, shareOf, shortTarget } from './en.js';

function inColumns(lead: string, columns: string[] = []): string {
  return columns.length > 0 ? `${lead}คอลัมน์ ${quoteAll(columns)} ` : '';
}

export const saved: typeof english = {
  broken_off: () =>
    'มีไฟล์ในโฟลเดอร์ที่ลงวันที่เดือนมกราคม ค.ศ. 1980 ซึ่ง robocopy ใช้บอกว่ายังคัดลอกไม่เสร็จ ระบบจึงไม่นำเข้าไฟล์นั้น กรุณาคัดลอกใหม่หรือลบทิ้ง หากไฟล์ครบแล้ว กรุณาตั้งนาฬิกาของเครื่องที่ส่งไฟล์ให้ถูกต้อง',
  'held.unreadable': () => 'ไฟล์นี้ยังนำเข้าไม่ได้',
  'held.added_before': ({ job, columns }) =>
    `ยอด${inColumns('ใน', columns)}น่าจะเคยบวกไปแล้ว${job ? `ในการนำเข้า #${job}` : ''} ถ้านำเข้าทั้งไฟล์ ยอดอาจถูกบวกซ้ำ`,
  'held.same_file': ({ job }) =>
    `ไฟล์นี้เหมือนกับไฟล์ของการนำเข้า #${job} ทุกอย่าง ระบบต้นทางอาจยังไม่ได้ส่งออกข้อมูลใหม่ หรือส่งไฟล์เก่ามาซ้ำ`,
  'held.same_file.folder': () => 'ไฟล์นี้เหมือนกับไฟล์ที่อยู่ในโฟลเดอร์ตั้งแต่ก่อนเปิดการนำเข้าอัตโนมัติ จึงอาจเป็นไฟล์เก่า',
  'held.new_status': ({ column, values }) =>
    `คอลัมน์ ${quote(column)} มีสถานะที่ไม่เคยพบในไฟล์ก่อน ๆ คือ ${values.map((value) => (value ? quote(value) : 'ช่องว่าง')).join(', ')} ระบบจะนับแถวเหล่านี้ก็ต่อเมื่อเลือกสถานะนั้นไว้ตอนบันทึกการนำเข้า`,
  'held.new_status.many': ({ column }) =>
    `คอลัมน์ ${quote(column)} มีค่าที่ไม่เคยพบในไฟล์ก่อน ๆ หลายค่า ข้อมูลในคอลัมน์นี้อาจไม่ใช่สถานะแล้ว`,
  'held.swapped_columns': ({ pairs }) =>
    `คอลัมน์ ${pairs.map((pair) => pair.map(quote).join(' กับ ')).join(' และ ')} น่าจะสลับกัน เพราะข้อมูลของแต่ละคอลัมน์คล้ายกับที่เคยอยู่ในอีกคอลัมน์หนึ่ง`,
  'held.too_few_rows.list': ({ target, count, of }) =>
    `เพื่อน ${figure(count)} จาก ${figure(of)} คน (${percent(count / of)}) จะถูกนำออกจากรายการนี้ใน ${shortTarget(target)} ไฟล์อาจมาไม่ครบ`,
  'held.too_few_rows': ({ rows, lastRows }) =>
    `ไฟล์นี้มี ${figure(rows)} แถว แต่ไฟล์ครั้งก่อนมี ${figure(lastRows)} แถว ไฟล์อาจมาไม่ครบ`,
  'held.more_errors': (errors) =>
    `มีแถวที่ผิดพลาด ${figure(errors.count)} จาก ${figure(errors.of)} แถว (${shareOf(errors)}) ขณะที่ไฟล์ครั้งก่อนมี ${percent(errors.lastShare)} รูปแบบข้อมูล${inColumns('ใน', errors.columns)}อาจเปลี่ยนไป`,
  'held.fewer_matches': (matches) =>
    `มีแถวที่ตรงกับเพื่อนเพียง ${figure(matches.count)} จาก ${figure(matches.of)} แถว (${shareOf(matches)}) ขณะที่ไฟล์ครั้งก่อนตรง ${percent(matches.lastShare)} อาจเป็นไฟล์ของร้านอื่น หรือข้อมูลที่ใช้ค้นหาเพื่อน${inColumns('ใน', matches.columns)}เปลี่ยนไป`,
  'held.more_overwrites': ({ targets, more }) =>
    `ไฟล์นี้จะเขียนทับหรือลบค่า ${targets
      .map(
        (each) =>
          `${shortTarget(each.target)} ของเพื่อน ${figure(each.count)} คน ${inColumns('ตาม', each.columns)}(${shareOf(each)} จากครั้งก่อน ${percent(each.lastShare)})`,
      )
      .join(' และ ')}${more > 0 ? ` และอีก ${more} ฟิลด์` : ''} คอลัมน์อาจสลับกันหรือว่างไป`,

  job_held: ({ job }) => `รายการ #${job} เป็นของการนำเข้าที่บันทึกไว้ และยังไม่ได้รับการยืนยันให้นำเข้า`,
  'job_held.waiting': ({ job }) => `การนำเข้า #${job} กำลังรอตรวจสอบ หากไม่พบสิ่งผิดปกติ ระบบจะนำเข้าให้เอง`,
  'job_held.unreadable': ({ job }) =>
    `ไฟล์ของการนำเข้า #${job} ตรวจสอบไม่ผ่าน จึงนำเข้าไม่ได้ กรุณายกเลิกงานนี้ แล้วส่งไฟล์ที่แก้ไขแล้วมาใหม่`,
  'job_held.added_before': ({ job }) =>
    `ยอดในการนำเข้า #${job} น่าจะเคยบวกไปแล้ว กรุณาเลือกว่าจะบวกเฉพาะส่วนที่ยังขาด (--corrects) หรือบวกทั้งหมดอีกครั้ง (--again)`,
  later_file: ({ job, later }) =>
    `มีไฟล์ที่ใหม่กว่านำเข้าไปแล้ว (การนำเข้า #${later}) การนำเข้า #${job} จึงอาจนำค่าเก่าไปทับค่าใหม่ กรุณายกเลิกงานนี้ หรือยืนยันว่าจะนำเข้าเลย`,
  'options_differ.saved': ({ name }) =>
    `คอลัมน์และตัวเลือกเป็นไปตามการนำเข้าที่บันทึกไว้ชื่อ ${quote(name)} หากต้องการเปลี่ยน กรุณานำเข้าไฟล์ตามปกติ แล้วบันทึกงานนั้นด้วยชื่อเดิม`,

  saved_import_not_found: ({ name }) => `บัญชีนี้ไม่มีการนำเข้าที่บันทึกไว้ชื่อ ${quote(name)}`,
  'invalid_input.saved_name': ({ longest }) =>
    `ชื่อต้องขึ้นต้นด้วยตัวอักษรหรือตัวเลข ยาวไม่เกิน ${longest} ตัว (นับสระและวรรณยุกต์ด้วย) ใช้ "-" และ "_" ได้ ส่วนเว้นวรรคและจุดใช้ได้เฉพาะกลางชื่อ`,
  'job_unfinished.save': ({ job }) => `การนำเข้า #${job} ยังไม่เสร็จ กรุณารอให้เสร็จก่อน แล้วจึงบันทึก`,
  not_saveable: ({ job }) =>
    `การนำเข้า #${job} ไม่สำเร็จหรือหยุดกลางคัน จึงใช้เทียบกับไฟล์ครั้งต่อไปไม่ได้ กรุณาบันทึกจากงานที่นำเข้าจนเสร็จ`,
  saved_import_in_use: ({ name }) => `${quote(name)} ยังมีไฟล์ที่พักไว้หรือกำลังนำเข้า กรุณายืนยันหรือยกเลิกไฟล์นั้นก่อน`,
  'file_not_found.misnamed': () => 'ระบบอ่านชื่อไฟล์นี้ไม่ได้ จึงเปิดไฟล์ไม่ได้ กรุณาตั้งชื่อไฟล์เป็นภาษาอังกฤษแล้วส่งใหม่',
  'account_busy.held': ({ job }) => `การนำเข้า #${job} ถูกพักไว้หรือรอคิวอยู่ กรุณาสั่งนำเข้าหรือยกเลิกก่อน แล้วลองอีกครั้ง`,
};
