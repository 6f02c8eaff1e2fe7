import { spoken } from '../../../cli/language.js';

const en = {
  match: 'match ',
  write: 'write ',
  ignore: 'ignore',
  where: (column: string, values: string) => `where  ${column} is ${values}`,
  not: (values: string) => ` (not ${values})`,
};

const th: typeof en = {
  match: 'ค้นหา ',
  write: 'บันทึก ',
  ignore: 'ไม่ใช้ ',
  where: (column, values) => `เฉพาะ ${column} ที่เป็น ${values}`,
  not: (values) => ` (ไม่รวม ${values})`,
};

export const words = spoken({ en, th });
