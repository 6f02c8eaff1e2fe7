import type { waiting as english } from './en.js';

export const waiting: typeof english = {
  'waiting.catch_up': () => 'รอให้แถวของลูกค้าที่เพิ่งมาเป็นเพื่อนนำเข้าเสร็จก่อน',
  'job_unfinished.waiting': ({ job }) =>
    `การนำเข้า #${job} ยังไม่เสร็จ จึงยังไม่มีแถวที่รออยู่ กรุณายกเลิก หรือสั่งอีกครั้งเมื่อเสร็จแล้ว`,
  catch_up_failed: ({ code }) => `นำเข้าแถวที่รออยู่ไม่สำเร็จ (${code}) แถวเหล่านี้ยังรออยู่ และระบบจะลองใหม่ในไม่กี่นาที`,
};
