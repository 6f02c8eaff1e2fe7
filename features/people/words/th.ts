import { clip } from '../../../words/quoting.js';
import type { people as english } from './en.js';

export const people: typeof english = {
  'invalid_input.who': () => 'กรุณาระบุบุคคล ด้วยรหัสเพื่อนหรือข้อมูลที่ใช้ค้นหา',
  invalid_key: ({ field }) => `ค่านี้ไม่ใช่ ${clip(field)} ที่ถูกต้อง`,
  'invalid_key.field': ({ field }) =>
    `ค้นหาด้วย ${clip(field)} ไม่ได้ กรุณาใช้ mobile_no, email, user_id หรือ custom.<key>`,
  'invalid_key.form': () => 'กรุณาระบุในรูปแบบ FIELD=VALUE เช่น mobile_no=0812345678',
  friend_not_found: () => 'ไม่พบเพื่อนที่ใช้ค่านี้ในบัญชีนี้',
  several_friends: ({ friends }) =>
    `มีเพื่อนหลายคนที่ตรงกัน เช่น #${friends.join(', #')} กรุณาระบุรหัสของเพื่อนคนที่ต้องการ`,
  'job_unfinished.changes': ({ job }) => `การนำเข้า #${job} ยังไม่เสร็จ จึงยังไม่มีรายการเปลี่ยนแปลง`,
  changes_expired: ({ job, days }) => `การนำเข้า #${job} ผ่านมาเกิน ${days} วันแล้ว จึงไม่ได้เก็บรายการเปลี่ยนแปลงไว้`,
  changes_unknown: ({ job }) => `การนำเข้า #${job} ไม่ได้ทำผ่านระบบนี้ จึงไม่มีรายการเปลี่ยนแปลง`,
  'account_busy.run': ({ job }) =>
    `รายการ #${job} กำลังนำเข้า ตรวจสอบ หรือย้อนกลับอยู่ กรุณารอให้เสร็จหรือยกเลิกก่อน แล้วลองอีกครั้ง`,
  'waiting.forgetting': () => 'รอให้การลบข้อมูลลูกค้าของบัญชีนี้เสร็จก่อน',
  upload_forgotten: ({ job }) =>
    `ไฟล์ของรายการ #${job} ถูกลบแล้ว เพราะมีข้อมูลของลูกค้าที่ขอให้ลบ กรุณาทิ้งฉบับร่างนี้ แล้วอัปโหลดไฟล์ใหม่`,
  forgotten: () => 'ข้อความนี้ถูกลบแล้ว เพราะกล่าวถึงบุคคลที่ขอให้ลบข้อมูล',
};
