import { spoken } from '../../cli/language.js';

const en = {
  exported: (friends: string) => `Friends exported: ${friends}`,
  exportColumns: ['EXPORT', 'WHEN', 'FRIENDS', 'FORMAT', 'BY'],
  friends: (friends: string) => `Friends in the account: ${friends}`,
  keyColumns: ['KEY', 'HAVE IT', 'SHARE IT'],
  matched: (friends: string) => `Friends found by the file: ${friends}`,
};

const th: typeof en = {
  exported: (friends) => `ส่งออกเพื่อน ${friends} คนแล้ว`,
  exportColumns: ['รายการ', 'เวลา', 'เพื่อน', 'รูปแบบ', 'โดย'],
  friends: (friends) => `บัญชีนี้มีเพื่อน ${friends} คน`,
  keyColumns: ['คีย์', 'มีข้อมูล', 'ซ้ำกับคนอื่น'],
  matched: (friends) => `คนในไฟล์เป็นเพื่อนแล้ว ${friends} คน`,
};

export const words = spoken({ en, th });
