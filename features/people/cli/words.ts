import { addThaiNames, spoken } from '../../../cli/language.js';
import type { LeftFile, Removed } from '../schemas.js';

const en = {
  noChanges: 'No change of this friend is kept.',
  empty: '(empty)',
  run: { import: 'job', late: 'late row of job', undo: 'undo of job' },
  by: (name: string) => `by ${name}`,
  order: 'order',
  onRecord: (id: number) =>
    `Forgetting ${id} is on record, and a worker finishes it even if you stop waiting.`,
  stopped: 'The forgetting has stopped, and is tried again every ten minutes.',
  removedTitle: 'Removed',
  removed: {
    changes: 'changed cells, with their old values',
    logRows: 'rows of error logs',
    waitingRows: 'rows that waited for their friend',
    mentions: "mentions in other people's rows",
    reports: 'previews, messages, names, headers and mappings',
    uploads: 'uploads',
  } satisfies Partial<Record<keyof Removed, string>>,
  nothing: 'Found nothing of this person to remove.',
  leftTitle: "Left, as these are not friendmap's to delete",
  whose: {
    cms: "the CMS's file",
    watched: 'in a watched folder',
    archive: "a friend import's archive",
  } satisfies Record<LeftFile['kind'], string>,
  unsearched: 'could not be searched',
  details: (id: number) => `the details of friend import ${id}, in the CMS`,
  shared: (fields: string[]) => `Someone else has the same ${fields.join(' and ')}. Their data stays.`,
  sharedRows: (count: string, day: string) =>
    `${count} log rows stay until ${day}, as they may be theirs. To remove those too, give --key as well as --friend.`,
  untraced: (day: string) =>
    `If this was a friend whom the CMS has deleted or emptied, more may be kept until ${day}. Give both --friend and --key.`,
  damaged: (count: string, job: number | undefined, day: string) =>
    `${count} skipped rows of job ${job} have damaged keys, and could be anyone's. They expire on ${day}.`,
  unreadable: (day: string) => `An upload could not be searched. It expires on ${day}.`,
  afterwards: 'No friend was changed. Take the person out of the till too.',
  nobody: 'Nobody has been forgotten.',
  allowed: 'Imports take this person again. What was removed stays removed.',
  notForgotten: 'This person was not forgotten.',
};

const th: typeof en = {
  noChanges: 'ไม่มีประวัติการเปลี่ยนแปลงของเพื่อนคนนี้',
  empty: '(ว่าง)',
  run: { import: 'งานที่', late: 'แถวที่รอไว้ของงานที่', undo: 'ย้อนกลับงานที่' },
  by: (name) => `โดย ${name}`,
  order: 'ออเดอร์',
  onRecord: (id) => `บันทึกคำขอลบข้อมูลที่ ${id} แล้ว ระบบจะทำต่อจนเสร็จแม้คุณจะไม่รอ`,
  stopped: 'การลบหยุดก่อนเสร็จ ระบบจะลองใหม่ทุก 10 นาที',
  removedTitle: 'สิ่งที่ลบแล้ว',
  removed: {
    changes: 'ช่องที่เคยเปลี่ยน พร้อมค่าเดิม',
    logRows: 'แถวที่ถูกข้าม',
    waitingRows: 'แถวที่รอลูกค้าอยู่',
    mentions: 'ข้อมูลที่ปนอยู่ในแถวของคนอื่น',
    reports: 'ตัวอย่าง ข้อความ ชื่อไฟล์ หัวตาราง และการตั้งค่า',
    uploads: 'ไฟล์ที่อัปโหลด',
  },
  nothing: 'ไม่พบข้อมูลของลูกค้าคนนี้ที่ต้องลบ',
  leftTitle: 'สิ่งที่ยังอยู่ เพราะไม่ใช่ของ friendmap',
  whose: { cms: 'ไฟล์ของ CMS', watched: 'ไฟล์ในโฟลเดอร์ของร้าน', archive: 'ไฟล์รายชื่อที่ใช้เพิ่มเพื่อน' },
  unsearched: 'เปิดค้นไม่ได้',
  details: (id) => `รายละเอียดการเพิ่มเพื่อนครั้งที่ ${id} ใน CMS`,
  shared: (fields) => `มีคนอื่นใช้ ${fields.join(' และ ')} เดียวกัน ข้อมูลของคนนั้นยังอยู่`,
  sharedRows: (count, day) =>
    `แถวที่ถูกข้าม ${count} แถวอาจเป็นของคนนั้น จึงยังอยู่ถึง ${day} หากต้องการลบด้วย ให้ระบุทั้ง --friend และ --key`,
  untraced: (day) => `หากเคยเป็นเพื่อนที่ถูกลบจาก CMS แล้ว อาจมีข้อมูลเหลืออยู่ถึง ${day} กรุณาระบุทั้ง --friend และ --key`,
  damaged: (count, job, day) =>
    `แถวที่ถูกข้าม ${count} แถวของการนำเข้า #${job} มีเบอร์หรือรหัสเสียหาย จึงไม่ทราบว่าเป็นของใคร จะถูกลบในวันที่ ${day}`,
  unreadable: (day) => `มีไฟล์อัปโหลดที่เปิดค้นไม่ได้ จะถูกลบในวันที่ ${day}`,
  afterwards: 'ข้อมูลเพื่อนใน CMS ไม่เปลี่ยน กรุณาลบลูกค้าออกจากระบบหน้าร้านด้วย',
  nobody: 'ยังไม่เคยลบข้อมูลของลูกค้าคนใด',
  allowed: 'ระบบจะนำเข้าข้อมูลของลูกค้าคนนี้ตามปกติ ส่วนที่ลบไปแล้วจะไม่กลับมา',
  notForgotten: 'ลูกค้าคนนี้ไม่ได้ถูกลบข้อมูล',
};

export const words = spoken({ en, th });
addThaiNames({ running: 'กำลังทำ', interrupted: 'หยุดก่อนเสร็จ', finished: 'เสร็จแล้ว' });
