import type * as english from '../en/frame.js';
import { day, moment, n } from '../shapes.js';

export const frame: typeof english.frame = {
  language: 'th',
  when: (iso) => `${moment('th-TH', iso)} น.`,
  day: (iso, era) => day(era === 'gregorian' ? 'th-TH-u-ca-gregory' : 'th-TH', iso),
  rows: (count) => `${n(count)} แถว`,
  row: (row) => `แถว ${row}`,
  loading: 'กำลังโหลด…',
  back: 'ก่อนหน้า',
  choose: 'เลือก…',
  remove: 'เอาออก',
  empty: 'ว่าง',
  yes: 'ใช่',
  no: 'ไม่ใช่',
  showFewer: 'แสดงน้อยลง',
  previousPage: 'หน้าก่อน',
  nextPage: 'หน้าถัดไป',
  shop: (name) => `ร้าน: ${name}`,
  unnamedShop: (id) => `บัญชีหมายเลข ${id}`,
  nav: {
    label: 'เมนูหลัก',
    import: 'นำเข้าข้อมูล',
    saved: 'ที่บันทึกไว้',
    friends: 'เพิ่มเพื่อน',
    people: 'ลูกค้า',
    history: 'ประวัติ',
    language: 'ภาษา',
  },
  steps: { label: 'ขั้นตอน', names: ['ไฟล์', 'คอลัมน์', 'ตรวจสอบ', 'นำเข้า', 'ผลลัพธ์'] },
  signedOut: {
    titles: {
      absent: 'กรุณาเปิดหน้านี้จาก CMS',
      expired: 'ลิงก์นี้หมดอายุแล้ว',
      broken: 'ลิงก์นี้ไม่ครบหรือพิมพ์ผิด',
    },
    text: 'กรุณาเปิดหน้านำเข้าข้อมูลจาก CMS เพื่อรับลิงก์ใหม่ ระบบจะพากลับมาที่หน้าเดิม ระหว่างนี้อย่าเพิ่งปิดแท็บนี้ ค่าที่พิมพ์แก้ไว้จะได้ไม่หาย งานที่เริ่มไปแล้วยังทำต่อตามปกติ',
  },
  stuck: { title: 'เปิดหน้านี้ไม่ได้', history: 'ดูประวัติของร้านนี้', start: 'เริ่มนำเข้าใหม่' },
};
