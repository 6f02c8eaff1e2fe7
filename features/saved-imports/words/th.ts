import { figure, percent, quote } from '../../../words/quoting.js';
import { type saved as english, shareOf, shortTarget } from './en.js';

export const saved: typeof english = {
  'held.unreadable': () => 'ไฟล์นี้ยังนำเข้าไม่ได้',
  'held.same_file': ({ job }) => `ไฟล์นี้เหมือนกับไฟล์ครั้งก่อน (งานที่ ${job}) ทุกอย่าง ระบบต้นทางอาจยังไม่ได้ส่งออกข้อมูลใหม่`,
  'held.too_few_rows': ({ rows, lastRows }) =>
    `ไฟล์นี้มี ${figure(rows)} แถว แต่ไฟล์ครั้งก่อนมี ${figure(lastRows)} แถว ไฟล์อาจมาไม่ครบ`,
  'held.more_errors': (errors) =>
    `มีแถวที่ผิดพลาด ${figure(errors.count)} จาก ${figure(errors.of)} แถว (${shareOf(errors)}) ขณะที่ไฟล์ครั้งก่อนมี ${percent(errors.lastShare)} รูปแบบของบางคอลัมน์อาจเปลี่ยนไป`,
  'held.fewer_matches': (matches) =>
    `มีแถวที่ตรงกับเพื่อนเพียง ${figure(matches.count)} จาก ${figure(matches.of)} แถว (${shareOf(matches)}) ขณะที่ไฟล์ครั้งก่อนตรง ${percent(matches.lastShare)} อาจเป็นไฟล์ของร้านอื่น หรือคอลัมน์ที่ใช้หาเพื่อนเปลี่ยนไป`,
  'held.more_overwrites': ({ targets, more }) =>
    `ไฟล์นี้จะเขียนทับหรือลบค่า ${targets
      .map(
        (each) =>
          `${shortTarget(each.target)} ของเพื่อน ${figure(each.count)} คน (${shareOf(each)} จากครั้งก่อน ${percent(each.lastShare)})`,
      )
      .join(' และ ')}${more > 0 ? ` และอีก ${more} ช่อง` : ''} คอลัมน์อาจสลับกันหรือว่างไป`,

  job_held: ({ job }) => `งานที่ ${job} เป็นของการนำเข้าที่บันทึกไว้ และยังไม่ได้รับการยืนยันให้นำเข้า`,
  'job_held.waiting': ({ job }) => `งานที่ ${job} กำลังรอตรวจสอบ หากไม่พบสิ่งผิดปกติ ระบบจะนำเข้าให้เอง`,
  'job_held.unreadable': ({ job }) =>
    `งานที่ ${job} นำเข้าไม่ได้ เพราะตรวจสอบไฟล์ไม่ผ่าน กรุณายกเลิกงานนี้ แล้วส่งไฟล์ที่แก้ไขแล้วมาใหม่`,
  later_file: ({ job, later }) =>
    `มีไฟล์ที่ใหม่กว่านำเข้าไปแล้ว (งานที่ ${later}) งานที่ ${job} จึงอาจนำค่าเก่าไปทับค่าใหม่ กรุณายกเลิกงานนี้ หรือยืนยันว่าจะนำเข้าเลย`,
  'options_differ.saved': ({ name }) =>
    `คอลัมน์และตัวเลือกเป็นไปตามการนำเข้าที่บันทึกไว้ชื่อ ${quote(name)} หากต้องการเปลี่ยน กรุณานำเข้าไฟล์ตามปกติ แล้วบันทึกงานนั้นด้วยชื่อเดิม`,

  saved_import_not_found: ({ name }) => `บัญชีนี้ไม่มีการนำเข้าที่บันทึกไว้ชื่อ ${quote(name)}`,
  'invalid_input.saved_name': ({ longest }) =>
    `ชื่อต้องขึ้นต้นด้วยตัวอักษรหรือตัวเลข ยาวไม่เกิน ${longest} ตัว ใช้ "-" และ "_" ได้ ส่วนเว้นวรรคและจุดใช้ได้เฉพาะกลางชื่อ`,
  'job_unfinished.save': ({ job }) => `งานที่ ${job} ยังไม่เสร็จ กรุณารอให้เสร็จก่อน แล้วจึงบันทึก`,
  not_saveable: ({ job }) =>
    `งานที่ ${job} ไม่สำเร็จหรือหยุดกลางคัน จึงใช้เทียบกับไฟล์ครั้งต่อไปไม่ได้ กรุณาบันทึกจากงานที่นำเข้าจนเสร็จ`,
  saved_import_in_use: ({ name }) => `${quote(name)} ยังมีไฟล์ที่พักไว้หรือกำลังนำเข้า กรุณายืนยันหรือยกเลิกไฟล์นั้นก่อน`,
  'file_not_found.misnamed': () => 'ระบบอ่านชื่อไฟล์นี้ไม่ได้ จึงเปิดไฟล์ไม่ได้ กรุณาตั้งชื่อไฟล์เป็นภาษาอังกฤษแล้วส่งใหม่',
  'account_busy.held': ({ job }) => `การนำเข้า #${job} ถูกพักไว้หรือรอคิวอยู่ กรุณาสั่งนำเข้าหรือยกเลิกก่อน แล้วลองอีกครั้ง`,
};
