import { addThaiNames, spoken } from '../../cli/language.js';

const en = {
  counts: (restored: string, kept: string) => `${restored} values restored, ${kept} kept as they are now`,
  undone: (counts: string) => `Undone: ${counts}.`,
  stopped: (counts: string, why: string) =>
    `The undo stopped early: ${counts}. ${why}Undo again for the rest.`,
  undoneBefore: (job: number) => `Job ${job} was undone before, so nothing changes.`,
  askedBy: (by: string) => `The undo was asked for by ${by}.`,
  inPart: 'The job is undone only in part.',
};

const th: typeof en = {
  counts: (restored, kept) => `คืนค่าเดิม ${restored} ค่า และคงไว้ตามปัจจุบัน ${kept} ค่า`,
  undone: (counts) => `ย้อนกลับแล้ว: ${counts}`,
  stopped: (counts, why) => `การย้อนกลับหยุดก่อนเสร็จ: ${counts} ${why}กรุณาย้อนกลับอีกครั้งสำหรับส่วนที่เหลือ`,
  undoneBefore: (job) => `การนำเข้า #${job} ย้อนกลับไปแล้ว จึงไม่มีอะไรเปลี่ยน`,
  askedBy: (by) => `สั่งย้อนกลับโดย ${by}`,
  inPart: 'การนำเข้านี้ย้อนกลับได้เพียงบางส่วน',
};

addThaiNames({ undo: 'การย้อนกลับ', undone: 'ย้อนกลับแล้ว', 'partly undone': 'ย้อนกลับบางส่วน' });

export const words = spoken({ en, th });
