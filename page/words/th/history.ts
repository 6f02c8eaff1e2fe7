import type * as english from '../en/history.js';
import { n } from '../shapes.js';

export const history: typeof english.history = {
  title: 'ประวัติการนำเข้า',
  none: 'ยังไม่มีการนำเข้า',
  name: 'ค้นหาจากชื่อไฟล์',
  from: 'ตั้งแต่วันที่',
  to: 'ถึงวันที่',
  noneFound: 'ไม่พบการนำเข้าที่ตรงกับการค้นหา',
  counts: (updated, total) => `อัปเดต ${n(updated)} จาก ${n(total)} แถว`,
  newest: 'ล่าสุด',
  older: 'รายการที่เก่ากว่า',
  states: {
    draft: 'ยังไม่นำเข้า',
    running: 'กำลังดำเนินการ',
    waiting: 'กำลังรอ',
    held: 'พักไว้',
    paused: 'หยุดชั่วคราว',
    success: 'สำเร็จ',
    partial: 'ข้ามบางแถว',
    corrected: 'แก้ไขแล้ว',
    late: 'นำเข้าภายหลัง',
    failed: 'ไม่สำเร็จ',
    cancelled: 'ยกเลิกแล้ว',
    stopped: 'หยุดก่อนเสร็จ',
    undoWaiting: 'รอย้อนกลับ',
    undoing: 'กำลังย้อนกลับ',
    halfUndone: 'ย้อนกลับบางส่วน',
    undone: 'ย้อนกลับแล้ว',
  },
};
