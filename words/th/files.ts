import type { files as english, Place } from '../en/files.js';
import { quote } from '../quoting.js';

/** What a sentence calls the table, at its start. */
export function subject({ sheet }: Place): string {
  return sheet === undefined ? 'ไฟล์นี้' : `ชีต ${quote(sheet)} `;
}

export function otherSheets({ others }: Place): string {
  return others ? ` หากตารางอยู่ในชีตอื่น กรุณาเลือกชีตนั้น: ${others}` : '';
}

const SAVE = 'ไฟล์ Excel (.xlsx) หรือ "CSV UTF-8"';
const SPLIT = 'กรุณาแบ่งเป็นหลายไฟล์ แล้วนำเข้าทีละไฟล์';
const REQUOTE = 'กรุณาลบเครื่องหมายนี้ออก หรือใส่เครื่องหมายคำพูดครอบทั้งช่อง แล้วพิมพ์ตัวที่อยู่ข้างในซ้ำเป็นสองตัว';
const RECODE =
  'กรุณาบันทึกจาก Excel เป็น "CSV UTF-8" หรือ .xlsx หรือเลือกการเข้ารหัสของไฟล์ ' +
  '(ไฟล์ "CSV" ธรรมดาจาก Excel ภาษาไทยใช้ windows-874)';
const TO_COLUMNS = 'กรุณาเปิดใน Excel เลือกคอลัมน์ A ไปที่ ข้อมูล > ข้อความเป็นคอลัมน์ แล้วบันทึกและนำเข้าอีกครั้ง';

const rightFile = (place: Place): string => otherSheets(place) || ' กรุณาตรวจดูว่าบันทึกแล้วและเลือกถูกไฟล์';
const onLine = ({ line, row }: { line: number; row: number }): string =>
  `บรรทัดที่ ${line}${line === row ? '' : ` (แถวที่ ${row} เมื่อเปิดใน Excel)`}`;
const lacks = (params: Place & { missing: string }): string =>
  `${subject(params)}ไม่มีคอลัมน์ชื่อ ${params.missing}`;

export const files: typeof english = {
  'empty_file.blank': (place) => `${subject(place)}ไม่มีข้อมูล${rightFile(place)}`,
  'empty_file.only_header': (place) => `${subject(place)}มีแต่หัวตาราง ไม่มีแถวข้อมูล${rightFile(place)}`,
  'empty_file.no_sheets': () => 'ไฟล์นี้ไม่มีชีตที่เป็นตาราง กรุณาตรวจดูว่าเลือกถูกไฟล์',

  'unreadable_encoding.misfit': ({ encoding, line }) =>
    `บรรทัดที่ ${line} มีตัวอักษรที่อ่านแบบ ${encoding} ไม่ได้ หากบรรทัดอื่นอ่านได้ปกติ ให้พิมพ์บรรทัดนี้ใหม่ ` +
    `หากไม่ใช่ ${RECODE} ผู้ดูแลระบบตั้งค่า LEGACY_ENCODING ให้ใช้กับไฟล์แบบนี้ทุกไฟล์ได้`,
  'unreadable_encoding.unmarked_utf16': () => `ข้อความในไฟล์นี้ไม่ใช่ UTF-8 อาจเป็น UTF-16 (utf-16le) ${RECODE}`,
  'unreadable_encoding.unknown': ({ name }) => `ระบบไม่รู้จักการเข้ารหัสชื่อ ${quote(name)} จึงอ่านไฟล์ไม่ได้ ${RECODE}`,

  'malformed_file.open_quote': (at) => `${onLine(at)} มีช่องที่เปิดด้วยเครื่องหมายคำพูด (") แต่ไม่ได้ปิด ${REQUOTE}`,
  'malformed_file.endless_quote': (at) =>
    `${onLine(at)} มีช่องที่เปิดด้วยเครื่องหมายคำพูด (") แต่ไม่ได้ปิดภายใน 1 MiB ${REQUOTE}`,
  'malformed_file.stray_quote': (at) =>
    `${onLine(at)} มีช่องที่เปิดด้วยเครื่องหมายคำพูด (") แต่ไม่ได้ปิด หรือปิดแล้วยังมีข้อความต่อท้าย ${REQUOTE}`,
  'malformed_file.pdf': () => `ไฟล์นี้เป็น PDF จึงอ่านเป็นตารางไม่ได้ กรุณาส่งออกรายงานจากโปรแกรมต้นทางอีกครั้งเป็น${SAVE}`,
  'malformed_file.picture': () => `ไฟล์นี้เป็นรูปภาพ กรุณาพิมพ์หรือส่งออกข้อมูลเป็นตาราง แล้วบันทึกเป็น${SAVE}`,
  'malformed_file.document': () => `ไฟล์นี้เป็นเอกสารหรืองานนำเสนอ กรุณาคัดลอกตารางไปวางใน Excel แล้วบันทึกเป็น${SAVE}`,
  'malformed_file.web_page': () => `ไฟล์นี้จริง ๆ แล้วเป็นหน้าเว็บ (HTML) กรุณาเปิดใน Excel แล้วบันทึกเป็น${SAVE}`,
  'malformed_file.xml': () => `ไฟล์นี้จริง ๆ แล้วเป็นเอกสาร XML กรุณาเปิดใน Excel แล้วบันทึกเป็น${SAVE}`,
  'malformed_file.json': () => `ไฟล์นี้เป็นข้อมูลแบบ JSON ไม่ใช่ตาราง กรุณาส่งออกจากโปรแกรมต้นทางอีกครั้งเป็น${SAVE}`,
  'malformed_file.no_table_in_zip': () => 'ไม่พบไฟล์ CSV หรือ XLSX ในไฟล์ซิปนี้ กรุณาตรวจดูว่าเลือกถูกไฟล์',
  'malformed_file.tables_in_zip': ({ count }) =>
    `ไฟล์ซิปนี้มีไฟล์ CSV หรือ XLSX อยู่ ${count} ไฟล์ กรุณาแตกไฟล์ก่อน แล้วนำเข้าทีละไฟล์`,
  'malformed_file.locked_zip': () => 'ไฟล์นี้เป็นไฟล์ซิปที่มีรหัสผ่าน กรุณาแตกไฟล์ด้วยรหัสผ่านนั้น แล้วนำเข้าตารางที่อยู่ข้างใน',
  'malformed_file.archive': ({ extension }) =>
    `ไฟล์นี้เป็นหรือมีไฟล์บีบอัด (.${extension}) ที่ระบบเปิดไม่ได้ กรุณาแตกไฟล์ก่อน แล้วนำเข้าไฟล์ CSV หรือ XLSX ที่อยู่ข้างใน`,
  'malformed_file.other_kind': ({ extension }) => `ไฟล์นี้เป็นไฟล์ .${extension} ไม่ใช่ตาราง กรุณาตรวจดูว่าเลือกถูกไฟล์`,
  'malformed_file.other_spreadsheet': ({ extension }) =>
    `ไฟล์นี้เป็นตารางแบบ .${extension} ซึ่งนำเข้าไม่ได้ กรุณาเปิดในโปรแกรมที่ใช้สร้าง แล้วบันทึกหรือส่งออกเป็น${SAVE}`,
  'malformed_file.old_workbook': () =>
    `ไฟล์นี้เป็นไฟล์ Excel รุ่นเก่า (.xls) ซึ่งนำเข้าไม่ได้ กรุณาเปิดใน Excel แล้วบันทึกเป็น${SAVE}`,
  'malformed_file.locked_workbook': () =>
    'ไฟล์นี้ล็อกด้วยรหัสผ่าน กรุณาเปิดใน Excel ลบรหัสผ่านออก (ไฟล์ > ข้อมูล > ป้องกันเวิร์กบุ๊ก) แล้วบันทึกและนำเข้าอีกครั้ง',
  'malformed_file.old_or_locked': () =>
    `ไฟล์นี้เป็นไฟล์ Excel รุ่นเก่า (.xls) หรือล็อกด้วยรหัสผ่าน กรุณาเปิดใน Excel ลบรหัสผ่านออกหากมี แล้วบันทึกเป็น${SAVE}`,
  'malformed_file.damaged': ({ row }) =>
    `ไฟล์นี้เสียหายหรือไม่สมบูรณ์${row ? `ตรงแถวที่ ${row}` : ''} กรุณาส่งออกไฟล์ใหม่ หรือเปิดตารางใน Excel แล้วบันทึกใหม่ จากนั้นอัปโหลดอีกครั้ง`,
  'malformed_file.reordered_header': ({ row, header }) =>
    `แถวที่ ${row} เป็นหัวตารางซ้ำกับแถวที่ ${header} แต่เรียงคอลัมน์ไม่เหมือนกัน ข้อมูลด้านล่างจึงอาจลงผิดช่อง ` +
    `กรุณาเรียงคอลัมน์ของข้อมูลส่วนนั้นให้ตรงกับหัวตารางแล้วลบแถวที่ ${row} ออก หรือแยกไปนำเข้าเป็นอีกไฟล์`,
  'malformed_file.no_such_sheet': ({ sheet, sheets }) =>
    `ไฟล์นี้ไม่มีชีต ${quote(sheet)} กรุณาเลือกจากชีตที่มี: ${sheets}`,

  'missing_column.names': (params) =>
    `${lacks(params)} แถวที่ ${params.row} มี ${params.found} กรุณาแก้ชื่อในไฟล์หรือในการจับคู่คอลัมน์ ` +
    `และให้หัวตารางอยู่ภายใน 20 แถวแรก${otherSheets(params)}`,
  'missing_column.named_row': (params) =>
    `${lacks(params)} แถวที่ ${params.row} ซึ่งเลือกไว้เป็นหัวตาราง มี ${params.found} ` +
    `กรุณาเลือกแถวอื่น หรือแก้ชื่อในไฟล์หรือในการจับคู่คอลัมน์${otherSheets(params)}`,
  'missing_column.no_header': (params) =>
    `${lacks(params)} และน่าจะไม่มีหัวตาราง กรุณาเพิ่มแถวชื่อคอลัมน์ไว้บนสุด ` +
    `หรือระบุว่าไม่มีหัวตาราง แล้วคอลัมน์จะชื่อ ${params.found}${otherSheets(params)}`,
  'missing_column.letters': (params) =>
    `${lacks(params)} เนื่องจากระบุไว้ว่าไม่มีหัวตาราง คอลัมน์จึงชื่อ ${params.found} ` +
    `กรุณาใช้ชื่อเหล่านี้ หรือเลือกแถวที่เป็นหัวตาราง${otherSheets(params)}`,
  'missing_column.blank_row': (params) =>
    `${subject(params)}ไม่มีข้อมูลในแถวที่ ${params.row} ซึ่งเลือกไว้เป็นหัวตาราง กรุณาเลือกแถวที่มีชื่อคอลัมน์${otherSheets(params)}`,
  'missing_column.too_low': ({ row }) =>
    `หัวตารางอยู่ในแถวที่ ${row} แต่ระบบค้นหาเฉพาะ 20 แถวแรก กรุณาลบแถวด้านบนออก หรือเลือกแถวนี้เป็นหัวตาราง`,
  'missing_column.quoted_lines': () =>
    `แต่ละบรรทัดในไฟล์นี้มีเครื่องหมายคำพูด (") ครอบทั้งบรรทัด ทุกคอลัมน์จึงรวมอยู่ในช่องเดียว ${TO_COLUMNS}`,
  'missing_column.one_column': (place) => `${subject(place)}มีข้อมูลทั้งแถวรวมอยู่ในช่องเดียว ${TO_COLUMNS}`,
  duplicate_column: ({ row, name, first, second }) =>
    `หัวตาราง (แถวที่ ${row}) มีชื่อ ${quote(name)} ซ้ำกันในคอลัมน์ ${first} และ ${second} ` +
    'กรุณาเปลี่ยนชื่อหรือลบคอลัมน์ที่ไม่ต้องการนำเข้า',

  'file_too_large.bytes': () => `ไฟล์นี้ใหญ่เกิน 2 GiB ${SPLIT}`,
  'file_too_large.unzipped': () => `ข้อมูลในไฟล์นี้ใหญ่เกิน 2 GiB เมื่อคลายการบีบอัด ${SPLIT}`,
  'file_too_large.rows': () => `ไฟล์นี้มีเกิน 20 ล้านแถว ${SPLIT}`,
  'file_too_large.columns': ({ row }) =>
    `แถวที่ ${row} มีเกิน 1,000 คอลัมน์ กรุณาคัดลอกเฉพาะคอลัมน์ที่ต้องใช้ไปไว้ในไฟล์ใหม่ แล้วนำเข้าไฟล์นั้น`,
  'file_too_large.row': ({ row }) =>
    `แถวที่ ${row} ยาวเกิน 1 MiB กรุณาตัดให้สั้นลงหรือลบออก และตรวจดูว่ามีเครื่องหมายคำพูด (") ที่ไม่ได้ปิดหรือไม่`,
  'file_too_large.cell': () => 'ไฟล์นี้มีช่องที่ยาวเกิน 1 MiB กรุณาตัดให้สั้นลงหรือลบออก',
  'file_too_large.parts': () => 'ไฟล์นี้มีรูปภาพหรือชีตมากเกินไป กรุณาคัดลอกตารางไปไว้ในไฟล์ใหม่',
  'file_too_large.styles': () => 'ไฟล์นี้มีรูปแบบเซลล์หรือชีตมากเกินไป กรุณาคัดลอกเฉพาะค่าไปไว้ในไฟล์ใหม่',
  'file_too_large.merges': () => `ชีตนี้มีช่องที่ผสานกันเกิน 4 ล้านจุด ${SPLIT}`,
};
