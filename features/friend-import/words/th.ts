import { CONTROL_NAMES } from '../../../words/th/calls.js';
import { otherSheets, subject } from '../../../words/th/files.js';
import type { friends as english } from './en.js';

const ID_FORM = 'ไอดีที่ถูกต้องขึ้นต้นด้วย U ตามด้วยตัวเลข 0-9 หรือตัวอักษร a-f รวม 32 ตัว';
const ASK = 'กรุณาติดต่อผู้ดูแลระบบ';

export const friends: typeof english = {
  'error_format.blank': ({ row }) => `แถว ${row} ไม่มีไอดีผู้ใช้ LINE ${ID_FORM}`,
  'error_format.no_id': ({ row }) => `แถว ${row} ไม่ใช่ไอดีผู้ใช้ LINE ${ID_FORM}`,
  'error_format.several_ids': ({ row }) =>
    `แถว ${row} มีหลายไอดีปนกับข้อความอื่น กรุณาแยกไอดีที่ต้องการเพิ่มไว้แถวละหนึ่งไอดี`,
  'error_format.hidden': ({ row }) =>
    `แถว ${row} ถูกซ่อนไว้ในไฟล์ จึงไม่ได้นำเข้า หากต้องการเพิ่ม กรุณาเลิกซ่อนแถว หรือเลือกให้นำเข้าแถวที่ซ่อนด้วย`,
  'error_format.forgotten': ({ row }) =>
    `แถว ${row} มีไอดีของลูกค้าที่ขอให้ลบข้อมูลแล้ว จึงไม่เพิ่มและไม่เก็บไว้ กรุณาลบลูกค้าคนนี้ออกจากรายการ`,
  'error_format.constraint': ({ row, detail }) =>
    `แถว ${row}: เพิ่มเพื่อนคนนี้ไม่ได้ เพราะติดเงื่อนไขของระบบ${detail ? ` (${detail})` : ''} ${ASK}`,
  'error_format.trigger': ({ row, detail }) =>
    `แถว ${row}: ระบบไม่รับเพื่อนคนนี้${detail ? ` (${detail})` : 'โดยไม่แจ้งสาเหตุ'} ${ASK}`,
  'error_format.policy': ({ row }) => `แถว ${row}: ระบบไม่ให้สิทธิ์เพิ่มเพื่อนคนนี้ ${ASK}`,
  'error_format.timeout': ({ row }) => `แถว ${row}: การเพิ่มเพื่อนคนนี้ใช้เวลานานเกินที่ระบบกำหนด ${ASK}`,
  unknown_to_line: ({ row }) =>
    `แถว ${row}: LINE ไม่พบไอดีนี้ ลูกค้าอาจยังไม่ได้เพิ่มร้านเป็นเพื่อน บล็อกร้านไปแล้ว หรือเป็นไอดีของโพรไวเดอร์อื่น`,
  not_reached: ({ row }) => `การนำเข้าหยุดก่อนถึงแถว ${row}`,

  'cancelled.friend_import': () => 'ยกเลิกการนำเข้าแล้ว เพื่อนที่เพิ่มไปก่อนหน้านั้นยังอยู่ครบ',
  'missing_column.user_id': (place) =>
    `${subject(place)}ไม่มีไอดีผู้ใช้ LINE ${ID_FORM} ซึ่งไม่ใช่ LINE ID ที่ใช้ค้นหาเพื่อน กรุณาใส่แถวละหนึ่งไอดี${otherSheets(place)}`,
  other_provider: ({ count }) =>
    `LINE ไม่พบไอดีใดเลยใน ${count} ไอดีแรก จึงน่าจะเป็นไอดีของโพรไวเดอร์อื่น ลูกค้าคนเดียวกันจะมีไอดีต่างกันในแต่ละโพรไวเดอร์ กรุณาส่งออกไอดีจากแชนแนลที่อยู่ในโพรไวเดอร์เดียวกับบัญชีนี้`,
  line_untrusted: () =>
    'ระบบไม่เชื่อถือใบรับรองของ LINE กรุณาแจ้งผู้ดูแลระบบให้ตรวจ LINE_API_URL และ NODE_EXTRA_CA_CERTS แล้วนำเข้าไฟล์อีกครั้ง',
  token_refused: () => 'LINE ไม่รับโทเค็นของบัญชีนี้ กรุณาออกโทเค็นใหม่ บันทึกในการตั้งค่าบัญชี แล้วนำเข้าไฟล์อีกครั้ง',
  'job_not_found.friend_import': ({ job }) => `ไม่พบการเพิ่มเพื่อน #${job}`,
  'not_running.friend_import': ({ job, control }) =>
    `การเพิ่มเพื่อน #${job} ไม่ได้ทำงานอยู่ จึง${CONTROL_NAMES[control]}ไม่ได้`,
  'account_busy.friend_import': ({ job }) =>
    `การเพิ่มเพื่อน #${job} ยังไม่เสร็จ กรุณารอให้เสร็จหรือยกเลิกก่อน แล้วลองอีกครั้ง`,
  'waiting.friend_import': ({ job }) => `รอให้การเพิ่มเพื่อน #${job} ของบัญชีนี้เสร็จก่อน`,
};
