import type { cells as english } from '../en/cells.js';
import { figure, quote, quoteAll } from '../quoting.js';

const COUNTRIES = new Intl.DisplayNames('th', { type: 'region' });
const DAYS = new Intl.DateTimeFormat('th-TH', { dateStyle: 'medium', timeZone: 'UTC' });
const ORDERS = { dmy: 'วัน/เดือน/ปี', mdy: 'เดือน/วัน/ปี' };
const MARKS = { '.': 'จุด', ',': 'จุลภาค' };
const SEPARATORS: Record<string, string> = {
  ',': 'จุลภาค (,)',
  ';': 'อัฒภาค (;)',
  '|': 'ขีดตั้ง (|)',
  '\n': 'การขึ้นบรรทัดใหม่',
  ' ::: ': 'เครื่องหมาย :::',
};

export const separatorNames = (separators: string[]): string =>
  separators.map((separator) => SEPARATORS[separator] ?? separator).join(' และ');

const thaiDay = (iso: string): string => DAYS.format(Date.parse(iso));
const cite = (example: { row: number } | undefined, habit: string): string =>
  example ? `${habit} (เช่น แถว ${example.row})` : habit;
const choose = ({ options, more }: { options: string[]; more: number }): string =>
  `กรุณาใช้ ${quoteAll(options)}${more > 0 ? ` หรืออีก ${figure(more)} ตัวเลือกใน CMS` : ''} หรือระบุว่าค่านี้หมายถึงตัวเลือกใด`;

export const cells: typeof english = {
  spreadsheet_error: () => 'เป็นข้อผิดพลาดของสูตร กรุณาแก้สูตร หรือพิมพ์ค่าลงไปแทน',
  ditto_mark: () => 'เป็นเครื่องหมายแทนคำว่า “เหมือนข้างบน” กรุณาพิมพ์ค่าจริงลงไป',
  masked_value: () => 'ถูกปิดบังด้วยดอกจัน แบบที่มาร์เก็ตเพลสใช้ซ่อนข้อมูลผู้ซื้อ กรุณาใส่ข้อมูลเต็ม หรือไม่ต้องนำเข้าคอลัมน์นี้',
  filler_value: () => 'เป็นเบอร์สมมติที่มักกรอกไว้เมื่อไม่มีเบอร์จริง กรุณาใส่เบอร์จริง หรือเว้นว่างไว้',
  'no_match.filler': () => 'เป็นเบอร์สมมติที่มักกรอกไว้เมื่อไม่มีเบอร์จริง จึงใช้ค้นหาเพื่อนไม่ได้ กรุณาใส่เบอร์จริง',
  damaged_number: () => 'ถูก Excel ปัดจนตัวเลขหายไป กรุณาตั้งรูปแบบคอลัมน์เป็นข้อความ แล้วพิมพ์ใหม่',
  damaged_text: () => 'มีตัวอักษรหายไปตอนบันทึกไฟล์ กรุณาบันทึกไฟล์ต้นฉบับใหม่เป็น XLSX หรือ CSV UTF-8',
  'damaged_text.garbled': () => 'ตัวอักษรเพี้ยนมาตั้งแต่ในไฟล์ กรุณาส่งออกจากระบบต้นทางใหม่เป็น XLSX หรือ CSV UTF-8',
  'damaged_text.control': () => 'มีอักขระควบคุมที่มองไม่เห็นแทรกอยู่ กรุณาพิมพ์ใหม่',
  'damaged_text.made_date': () =>
    'ถูก Excel เปลี่ยนเป็นวันที่ ซึ่งมักเกิดกับบ้านเลขที่อย่าง 12/3 กรุณาตั้งรูปแบบคอลัมน์เป็นข้อความ แล้วพิมพ์ใหม่',
  too_long: ({ maxLength }) => `ยาวเกิน ${maxLength} ตัวอักษร กรุณาย่อให้สั้นลง`,
  'type_conflict.given_list': () => 'มีหลายค่า แต่ฟิลด์นี้เก็บได้ค่าเดียว กรุณาระบุเพียงค่าเดียว',

  invalid_email: () => 'ไม่ใช่อีเมลที่ถูกต้อง กรุณาเขียนในรูปแบบ name@example.com',
  'invalid_email.several': () => 'มีหลายอีเมลในช่องเดียว กรุณาเก็บไว้เพียงอีเมลเดียว',
  'invalid_email.hidden_character': () => 'มีอักขระที่มองไม่เห็นแทรกอยู่ กรุณาพิมพ์อีเมลใหม่',
  'invalid_email.keyboard': () => 'มีอักษรไทยปนกับอังกฤษ อาจเพราะลืมเปลี่ยนภาษาแป้นพิมพ์ กรุณาพิมพ์อีเมลใหม่',

  invalid_mobile_no: ({ country, example }) =>
    `ไม่ใช่เบอร์โทรของประเทศ${COUNTRIES.of(country)} กรุณาใส่เบอร์เดียวให้ครบทุกหลัก${example ? ` เช่น ${example}` : ''}`,
  'invalid_mobile_no.several': () => 'มีหลายเบอร์ แต่บันทึกได้เบอร์เดียว กรุณาเก็บไว้เพียงเบอร์เดียว',
  'invalid_mobile_no.foreign': ({ country }) =>
    `ไม่ใช่เบอร์โทรของประเทศ${COUNTRIES.of(country)} กรุณานำเข้าเบอร์ต่างประเทศไปยังฟิลด์ชนิดข้อความแทน`,

  invalid_number: () => 'ไม่ใช่ตัวเลข กรุณาเขียนเป็นตัวเลข เช่น 1234.5 หรือ -20',
  'invalid_number.too_precise': ({ digits }) => `ยาวเกิน ${digits} หลัก กรุณาปัดเศษ หรือนำเข้าไปยังฟิลด์ชนิดข้อความแทน`,
  'invalid_number.against_decimal': ({ decimal }) =>
    `ไม่ตรงกับเครื่องหมายทศนิยมที่เลือกไว้ (${MARKS[decimal]}) กรุณาเขียนแบบ 1234${decimal}5 หรือเปลี่ยนเครื่องหมายที่เลือก`,
  'ambiguous_number.decimal': ({ usual, other, example }) =>
    `อาจเป็น ${usual} หรือ ${other} ก็ได้ เพราะคอลัมน์นี้มี${cite(example, 'ตัวเลขที่ใช้ทศนิยมอีกแบบ')} กรุณาเลือกเครื่องหมายทศนิยมของคอลัมน์`,
  'ambiguous_number.dash': () => 'อาจหมายถึงศูนย์หรือไม่มีข้อมูลก็ได้ กรุณาใส่ 0 เว้นว่างไว้ หรือระบุว่าขีดหมายถึงอะไร',
  'ambiguous_number.plus': ({ example }) =>
    `อาจเป็นยอดที่เพิ่มลดหรือยอดรวมใหม่ก็ได้ เพราะคอลัมน์นี้มี${cite(example, 'ตัวเลขที่ขึ้นต้นด้วยเครื่องหมายบวก')} กรุณาเลือกว่าจะบวกเพิ่มจากค่าเดิม หรือเขียนทับ`,

  invalid_boolean: () => 'ไม่ใช่คำตอบแบบใช่หรือไม่ใช่ กรุณาใช้ ใช่/ไม่ใช่ จริง/เท็จ หรือ 1/0',

  invalid_date: () => 'ไม่ใช่วันที่ กรุณาใส่วันที่ที่มีอยู่จริง เช่น 15 มี.ค. 2567',
  'invalid_date.day_number': () =>
    'เป็นตัวเลข ไม่ใช่วันที่ หากเป็นเลขนับวันของ Excel กรุณาตั้งรูปแบบคอลัมน์เป็นวันที่ แล้วบันทึกใหม่',
  'invalid_date.bare_year': () =>
    'น่าจะเป็นเลขปีอย่างเดียวที่ Excel เข้าใจผิดว่าเป็นวันที่ กรุณาใส่ให้ครบทั้งวัน เดือน ปี เช่น 15 มี.ค. 2567',
  'invalid_date.blank': () => 'ว่างอยู่ จึงไม่ทราบว่าแถวนี้ใหม่กว่าข้อมูลเดิมหรือไม่ กรุณากรอกวันที่',
  'invalid_date.future': () => 'เป็นวันในอนาคต แถวนี้จึงดูใหม่กว่าข้อมูลอื่นเสมอ กรุณาใส่วันที่ที่กรอกข้อมูลจริง',
  'invalid_date.too_early': () => 'เป็นวันที่ก่อน พ.ศ. 2443 (ค.ศ. 1900) จึงไม่น่าจะเป็นปีจริง กรุณาใส่วันที่จริง หรือเว้นว่างไว้',
  'invalid_date.against_order': ({ order }) =>
    `ขัดกับลำดับวันที่ที่เลือกไว้ (${ORDERS[order]}) กรุณาเขียนแบบ 15 มี.ค. 2567 หรือเปลี่ยนลำดับที่เลือก`,
  'ambiguous_date.order': ({ dmy, mdy }) =>
    `อาจเป็น ${thaiDay(dmy)} หรือ ${thaiDay(mdy)} ก็ได้ กรุณาเลือกลำดับวันที่ของคอลัมน์ หรือเขียนชื่อเดือน`,
  'ambiguous_date.mixed_orders': ({ dmy, mdy, dayFirst, monthFirst }) =>
    `อาจเป็น ${thaiDay(dmy)} หรือ ${thaiDay(mdy)} ก็ได้ เพราะคอลัมน์นี้มีทั้ง${cite(dayFirst, 'แบบวัน/เดือน/ปี')} และ${cite(monthFirst, 'แบบเดือน/วัน/ปี')} กรุณาเลือกลำดับวันที่ของคอลัมน์ หรือเขียนชื่อเดือน`,
  'ambiguous_date.short_year': () =>
    'มีปีเพียงสองหลัก กรุณาเขียนให้ครบสี่หลัก เช่น 2567 หรือเลือกว่าคอลัมน์นี้เป็น พ.ศ. หรือ ค.ศ. และเป็นปีในช่วงใด',
  'ambiguous_date.unplaced_year': () =>
    'ดูไม่ออกว่าส่วนใดเป็นปี กรุณาเขียนแบบ 15 มี.ค. 2567 หรือเลือกลำดับวันที่ของคอลัมน์หากปีอยู่ท้ายสุด',
  'ambiguous_date.hidden_part': () =>
    'เป็นวันที่ที่ซ่อนปีหรือวันไว้ ซึ่ง Excel อาจเติมให้เอง กรุณาตั้งรูปแบบให้แสดงวันที่เต็ม ตรวจดู แล้วบันทึกใหม่',
  'ambiguous_date.half_swapped': () =>
    'อาจถูก Excel สลับวันกับเดือน เพราะ Excel แปลงคอลัมน์นี้เป็นวันที่ได้เพียงบางช่อง กรุณานำเข้าไฟล์ที่ส่งออกจากระบบโดยตรง โดยไม่เปิดใน Excel ก่อน',

  invalid_option: (choices) => `ไม่อยู่ในตัวเลือก ${choose(choices)}`,
  'invalid_option.item': ({ item, ...choices }) => `มี ${quote(item)} ซึ่งไม่อยู่ในตัวเลือก ${choose(choices)}`,
  'invalid_option.several': () => 'ตรงกับหลายตัวเลือก กรุณาสะกดให้ตรงกับตัวเลือกที่ต้องการ ทั้งตัวพิมพ์เล็กและใหญ่',
  'invalid_option.no_options': () => 'ไม่อยู่ในตัวเลือก เพราะฟิลด์นี้ยังไม่มีตัวเลือกเลย กรุณาเพิ่มใน CMS ก่อน',

  ambiguous_list: ({ separators }) =>
    `มีจุลภาคซึ่งอาจเป็นตัวคั่นหรือเป็นส่วนหนึ่งของรายการก็ได้ เพราะคอลัมน์นี้มีทั้ง${separatorNames(separators)} กรุณาเลือกตัวคั่นของคอลัมน์`,
};
