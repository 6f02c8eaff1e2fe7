import { figure } from '../../../words/quoting.js';
import type { exporting as english } from './en.js';

export const exporting: typeof english = {
  'heading.stamp': () => 'ห้ามลบคอลัมน์นี้',
  too_many_friends: ({ friends, most }) =>
    `ไฟล์ Excel รับได้ ${figure(most)} คน แต่ที่เลือกมี ${figure(friends)} คน กรุณาส่งออกเป็น CSV หรือเลือกให้น้อยลง`,
  'too_many_friends.ids': ({ friends, most }) =>
    `LINE รับได้ไฟล์ละ ${figure(most)} ไอดี แต่ที่เลือกมี ${figure(friends)} คน กรุณาเลือกให้น้อยลง หรือส่งออกเป็น CSV`,
  'job_unfinished.export': ({ job }) => `การนำเข้า #${job} ยังไม่เสร็จ จะส่งออกรายชื่อเพื่อนได้เมื่อเสร็จแล้ว`,
  matches_gone: ({ job, days }) => `การนำเข้า #${job} ผ่านมาเกิน ${days} วันแล้ว ระบบจึงไม่ได้เก็บรายชื่อเพื่อนที่พบไว้`,
  'matches_gone.not_run': ({ job }) => `การนำเข้า #${job} ไม่ได้ทำผ่านระบบนี้ จึงไม่ทราบว่าพบเพื่อนคนใดบ้าง`,
  'invalid_input.where_value': ({ target }) => `ค่าที่ระบุใช้กับ ${target} ไม่ได้`,
  'invalid_input.where_pair': () => '--where ต้องมีฟิลด์ เครื่องหมาย "=" และค่า เช่น custom.tier=Gold',
  'invalid_input.needs_out': () =>
    'กรุณาระบุไฟล์ด้วย --out เพราะแสดงไฟล์ Excel บนหน้าจอ หรือแสดงไฟล์พร้อมกับ --json ไม่ได้',
  'invalid_input.unwritable': ({ path, code }) => `เขียนไฟล์ ${path} ไม่ได้ (${code})`,
};
