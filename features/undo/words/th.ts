import { type undo as english, targetList } from './en.js';

export const undo: typeof english = {
  'job_unfinished.undo': ({ job }) => `การนำเข้า #${job} ยังไม่เสร็จ กรุณารอให้เสร็จหรือยกเลิกก่อน แล้วจึงย้อนกลับ`,
  not_undoable: ({ job }) => `การนำเข้า #${job} ไม่ได้ทำผ่านระบบนี้ จึงไม่มีค่าเดิมให้ย้อนกลับ`,
  undo_expired: ({ job, days }) => `การนำเข้า #${job} ผ่านมาเกิน ${days} วันแล้ว จึงย้อนกลับไม่ได้`,
  later_job: ({ job, targets }) =>
    `หลังจากนั้น การนำเข้า #${job} ได้ใส่ค่า ${targetList(targets)} ให้เพื่อนคนเดียวกันบางคนด้วย กรุณาย้อนกลับ #${job} ก่อน หรือยืนยันว่าจะย้อนกลับรายการนี้เลย`,
  'later_job.unfinished': ({ job, targets }) =>
    `การนำเข้า #${job} จะใส่ค่า ${targetList(targets)} ด้วยและยังไม่เสร็จ กรุณารอให้เสร็จหรือยกเลิกก่อน หรือยืนยันว่าจะย้อนกลับรายการนี้เลย`,
};
