import type { Subject } from '../../vocabulary/runs.js';
import { reasons } from '../../words/labels/th.js';
import { figure } from '../format.js';
import { nameOf } from '../language.js';
import type { en } from './en.js';

export const names = {
  import: 'การนำเข้า',
  dry_run: 'การตรวจสอบไฟล์',

  pending: 'ยังไม่นำเข้า',
  processing: 'กำลังประมวลผล',
  success: 'สำเร็จ',
  partial: 'ข้ามบางแถว',
  failed: 'ไม่สำเร็จ',
  cancelled: 'ยกเลิกแล้ว',

  queued: 'รอเริ่มดำเนินการ',
  loading: 'กำลังเริ่ม',
  waiting: 'รอคิว',
  reading: 'กำลังอ่านไฟล์',
  paused: 'หยุดชั่วคราว',
  finishing: 'กำลังสรุปผล',
  done: 'เสร็จแล้ว',

  pause: 'หยุดชั่วคราว',
  resume: 'ทำต่อ',
  cancel: 'ยกเลิก',
};

const title = ({ kind, id }: Subject): string => `${nameOf(kind)} #${id}`;

export const th: typeof en = {
  started: (subject) => `เริ่ม${title(subject)} แล้ว`,
  goesOn: (subject, cancel) => `${title(subject)} จะทำต่อแม้ปิดคำสั่งนี้แล้ว หากต้องการหยุด: ${cancel}`,
  noWorker: 'ยังไม่มีระบบมารับงานนี้ กรุณาตรวจดูว่าเปิด "friendmap worker" ไว้หรือไม่',
  rowsOf: (done, total) => `${done} จาก ${total} แถว`,
  recorded: (control) => `บันทึกคำขอให้${nameOf(control)}แล้ว และจะมีผลทันทีที่ระบบรับคำขอ`,
  savedForLater: (job, again) => `บันทึกการนำเข้า #${job} ไว้แล้ว หากต้องการลองอีกครั้ง: ${again}`,
  skippedNone: (job) => `การนำเข้า #${job} ไม่ได้ข้ามแถวใดเลย`,

  job: (id) => `การนำเข้า #${id}`,
  runBy: (by) => `นำเข้าโดย ${by}`,
  dryRun: 'ผลการตรวจสอบ (ยังไม่ได้เปลี่ยนข้อมูลเพื่อน):',
  toImport: (start) => `หากต้องการนำเข้า: ${start}`,
  cancelledAfter: (rows) => `ยกเลิกหลังจากทำไปแล้ว ${rows}`,
  counts: {
    total: 'แถว',
    updated: 'อัปเดตแล้ว',
    willUpdate: 'จะอัปเดต',
    unchanged: 'ไม่เปลี่ยนแปลง',
    merged: 'รวมกับแถวอื่นของเพื่อนคนเดียวกัน',
    filtered: 'คัดออกตามเงื่อนไข',
    noMatch: 'ไม่พบเพื่อน',
    errors: 'มีข้อผิดพลาด',
    skippedCells: 'ช่องที่ผิดพลาดและถูกข้าม ในแถวที่นำเข้าได้',
  },
  topReasons: 'สาเหตุที่พบบ่อย',
  // With the code, under which the manual has its cure. Another program's stats may hold any.
  reason: (code) => (code in reasons ? `${reasons[code][0]} (${code})` : code),
  errorLog: (place) => `รายการแถวที่ข้าม: ${place}`,

  orders: (count) => `คำสั่งซื้อ ${figure(count)} รายการ`,
  orderKinds: {
    new: (count) => `ใหม่ ${count}`,
    countedBefore: (count) => `เคยนับแล้ว ${count}`,
    changed: (count) => `ยอดเปลี่ยน ${count}`,
    takenBack: (count) => `หักออก ${count}`,
  },
  older: (count) => `${figure(count)} แถวเก่ากว่าข้อมูลที่มีอยู่`,
  lost: (count, items) => `เอา ${items} ออกจากเพื่อน ${figure(count)} คนแล้ว`,
  willLose: (count, items) => `จะเอา ${items} ออกจากเพื่อน ${figure(count)} คน`,
  holders: (count) => ` จากที่มีอยู่ตอนนี้ ${figure(count)} คน`,
  removalRefused: (count, items) => `เพื่อน ${figure(count)} คนยังมี ${items} อยู่ เพราะ CMS ไม่ยอมให้แก้ไข`,

  faultyCells: 'ช่องที่ผิดพลาด',
  suchAs: (values) => ` เช่น ${values}`,
  rowsBy: (column) => `จำนวนแถวแยกตาม ${column}`,
  foundByKey: 'จำนวนแถวที่พบเพื่อนจากแต่ละคอลัมน์',
  targets: 'ฟิลด์ที่จะบันทึก',
  effects: {
    filled: (count) => `เติมค่า ${count}`,
    added: (count) => `เพิ่มจากค่าเดิม ${count}`,
    overwritten: (count) => `เขียนทับ ${count}`,
    cleared: (count) => `ล้างค่า ${count}`,
  },
  firstChanges: 'ตัวอย่างการเปลี่ยนแปลง',
  blank: '(ว่าง)',
  row: (row) => (row === 0 ? 'ไม่อยู่ในไฟล์' : `แถว ${row}`),
  readWith: (facts) => `วิธีอ่านไฟล์: ${facts}`,
  sheet: (name) => `ชีต ${name}`,
  header: (row) => (row === 0 ? 'ไม่มีหัวตาราง' : `หัวตารางอยู่แถวที่ ${row}`),
  dateOrder: (column, order) => `${column} เป็น${order === 'dmy' ? 'วัน/เดือน/ปี' : 'เดือน/วัน/ปี'}`,

  noJobs: 'ยังไม่มีการนำเข้า',
  jobHeadings: ['เลขที่', 'สร้างเมื่อ (UTC)', 'สถานะ', 'แถว', 'อัปเดต', 'ข้าม', 'ไฟล์'],
};
