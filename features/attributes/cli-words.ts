import { spoken } from '../../cli/language.js';

const en = {
  created: (key: string) => `Created custom.${key}.`,
  existed: (key: string) => `custom.${key} exists already, just so.`,
};

const th: typeof en = {
  created: (key) => `สร้าง custom.${key} แล้ว`,
  existed: (key) => `มี custom.${key} แบบนี้อยู่แล้ว`,
};

export const words = spoken({ en, th });
