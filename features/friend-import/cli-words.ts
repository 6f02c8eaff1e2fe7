import { addThaiNames, spoken } from '../../cli/language.js';

const en = {
  title: (id: number) => `Friend import ${id}`,
  counts: {
    total: 'rows',
    insert: 'friends added',
    exist: 'were friends already',
    undefined: 'unknown to LINE',
    error_format: 'are no LINE user id, or were refused',
    new: 'not reached',
  },
};

const th: typeof en = {
  title: (id) => `การเพิ่มเพื่อน #${id}`,
  counts: {
    total: 'แถว',
    insert: 'เพิ่มแล้ว',
    exist: 'เป็นเพื่อนอยู่แล้ว',
    undefined: 'LINE ไม่รู้จักไอดีนี้',
    error_format: 'ไม่ใช่ไอดีผู้ใช้ LINE หรือถูกปฏิเสธ',
    new: 'ไม่ได้ดำเนินการ',
  },
};

addThaiNames({ friend_import: 'การเพิ่มเพื่อน', new: 'ยังไม่เริ่ม', completed: 'เสร็จแล้ว' });

export const words = spoken({ en, th });
