import zodThai from 'zod/v4/locales/th.js';
import type { calls as english, inputRules as englishRules } from '../en/calls.js';
import { wordIssues } from '../issues.js';
import { clip, quote } from '../quoting.js';
import { nearSpelling } from './mappings.js';

export const CONTROL_NAMES = { pause: 'หยุดชั่วคราว', resume: 'ทำต่อ', cancel: 'ยกเลิก' };

const inputRules: typeof englishRules = {
  storable: 'มีอักขระที่บันทึกไม่ได้',
  not_blank: 'ต้องไม่เว้นว่าง',
  id: 'ต้องเป็นจำนวนเต็มที่มากกว่าศูนย์',
  encoding: 'ต้องเป็นชื่อการเข้ารหัส เช่น windows-874',
  delimiter: 'ต้องเป็นอักขระตัวเดียว ที่ไม่ใช่เครื่องหมายคำพูดหรือการขึ้นบรรทัดใหม่',
  spec_size: 'ต้องมีขนาดไม่เกิน 1 MiB เมื่อเขียนเป็น JSON',
  most_replacements: 'มีได้ไม่เกิน 1,000 รายการ',
  long_column: 'ชื่อคอลัมน์ต้องยาวไม่เกิน 1,000 ตัวอักษร',
};

export const calls: typeof english = {
  invalid_input: ({ issues }) => wordIssues(issues, zodThai(), inputRules, nearSpelling),
  'invalid_input.unreadable': () => 'อ่านคำขอไม่ได้ กรุณาตรวจสอบที่อยู่ และส่งเนื้อหาเป็น JSON',
  'invalid_input.too_long': () => 'ที่อยู่หรือส่วนหัวของคำขอยาวเกินไป',
  'invalid_input.flag_pair': ({ flag, text }) =>
    `${flag} อ่านค่า ${quote(text)} ไม่ได้ กรุณาเขียนในรูปแบบ ${flag === '--value' ? 'ปลายทาง' : 'คอลัมน์'}=ค่า`,
  'invalid_input.flag_triple': ({ flag, text }) =>
    `${flag} อ่านค่า ${quote(text)} ไม่ได้ กรุณาเขียนในรูปแบบ คอลัมน์=คำเดิม=คำใหม่ (เว้นคำใหม่ไว้หากต้องการให้เป็นช่องว่าง)`,
  'invalid_input.not_mapped': ({ flag, name }) => `${flag} ระบุ ${quote(name)} ซึ่งไม่ได้เลือกให้นำเข้า`,
  'invalid_input.spec_file': ({ path }) => `${clip(path, 200)} ไม่ใช่ไฟล์ JSON หรือใหญ่เกิน 1 MiB`,
  'invalid_input.no_queue': ({ queue }) => `ไม่พบคิว ${queue}`,
  body_too_large: () => 'คำขอมีขนาดเกิน 1 MiB',
  unsupported_media_type: () => 'กรุณาส่งเนื้อหาเป็น application/json',
  'unsupported_media_type.form': () => 'กรุณาส่งตัวไฟล์เป็นเนื้อหาของคำขอโดยตรง ไม่ใช่ส่งเป็นฟอร์ม',
  upload_too_large: () => 'ไฟล์ใหญ่เกิน 2 GB กรุณาแบ่งเป็นหลายไฟล์แล้วนำเข้าทีละไฟล์',
  upload_incomplete: () => 'การอัปโหลดขาดไปกลางคัน กรุณาอัปโหลดไฟล์อีกครั้ง',

  not_found: () => 'ไม่มีที่อยู่นี้ ดูรายการทั้งหมดได้ที่ /api/v1/openapi.json',
  upload_not_found: () => 'ไม่พบไฟล์ที่อัปโหลดไว้ กรุณาอัปโหลดอีกครั้ง',
  job_not_found: ({ job }) => `ไม่พบการนำเข้า #${job}`,
  account_not_found: ({ account }) => `ไม่พบบัญชี #${account}`,
  'account_not_found.deleted': () => 'บัญชี LINE OA ของการนำเข้านี้ถูกลบไปแล้ว',
  'file_not_found.log': ({ job }) => `รายการแถวที่ถูกข้ามของการนำเข้า #${job} ไม่ได้เก็บไว้แล้ว`,
  'file_not_found.local': ({ path, cause }) => `เปิดไฟล์ ${clip(path, 200)} ไม่ได้ (${cause})`,
  'file_not_found.not_a_file': ({ path }) => `${clip(path, 200)} ไม่ใช่ไฟล์`,

  job_started: ({ job }) => `การนำเข้า #${job} เริ่มไปแล้ว หากต้องการนำเข้าไฟล์นี้อีกครั้ง กรุณาอัปโหลดใหม่`,
  'job_started.ended': ({ job }) => `การนำเข้า #${job} จบไปแล้ว หากต้องการนำเข้าไฟล์นี้อีกครั้ง กรุณาอัปโหลดใหม่`,
  not_a_draft: ({ job }) =>
    `การนำเข้า #${job} สร้างจากระบบหลัก หรือไฟล์ไม่ได้เก็บไว้แล้ว จึงแก้ไขหรือลบจากที่นี่ไม่ได้ แต่ยกเลิกได้`,
  check_running: ({ job }) => `การนำเข้า #${job} กำลังตรวจสอบอยู่ กรุณารอให้เสร็จ หรือยกเลิกการตรวจสอบก่อน`,
  options_differ: ({ job }) => `การนำเข้า #${job} ตรวจสอบไว้ด้วยตัวเลือกอื่น กรุณาตรวจสอบด้วยตัวเลือกใหม่ก่อน`,
  'options_differ.begun': ({ job }) => `การนำเข้า #${job} เริ่มไปแล้วด้วยตัวเลือกอื่น กรุณาอัปโหลดไฟล์ใหม่`,
  not_started: ({ job, cause }) =>
    `การนำเข้า #${job} มีการเปลี่ยนแปลงขณะกำลังจะเริ่ม จึงยังไม่ได้ทำอะไร กรุณาลองอีกครั้ง (${cause})`,
  not_running: ({ job, control }) => `การนำเข้า #${job} ยังไม่ได้เริ่ม จึง${CONTROL_NAMES[control]}ไม่ได้`,
  'not_running.ended': ({ job, control }) => `การนำเข้า #${job} จบไปแล้ว จึง${CONTROL_NAMES[control]}ไม่ได้`,
  'job_unfinished.no_log': ({ job }) => `การนำเข้า #${job} ยังไม่เสร็จ จึงยังไม่มีรายการแถวที่ถูกข้าม`,
  'job_unfinished.no_check': ({ job }) => `การนำเข้า #${job} ยังไม่ได้ตรวจสอบ จึงยังไม่มีรายการแถวที่ถูกข้าม`,

  'internal_error.request': () => 'ทำรายการไม่สำเร็จ กรุณาให้ผู้ดูแลระบบตรวจสอบด้วยคำสั่ง "friendmap doctor"',
  unavailable: () => 'ระบบไม่ตอบสนองชั่วคราว กรุณาลองอีกครั้งในอีกสักครู่',
  'unavailable.command': ({ cause }) =>
    `ทำรายการไม่สำเร็จ: ${cause} ตรวจสอบเซิร์ฟเวอร์ได้ด้วยคำสั่ง "friendmap doctor"`,
  'unavailable.temporal': ({ cause }) =>
    `Temporal (TEMPORAL_ADDRESS) ไม่รับคำสั่ง: ${cause} ตรวจสอบเซิร์ฟเวอร์ได้ด้วยคำสั่ง "friendmap doctor"`,
  too_many_previews: () => 'บัญชีนี้กำลังเปิดไฟล์พร้อมกันมากเกินไป กรุณารอสักครู่แล้วลองอีกครั้ง',
};
