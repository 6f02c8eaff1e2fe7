import type * as english from '../en/options.js';

export const mappingOptions: typeof english.mappingOptions = {
  mode: {
    label: 'หากมีค่าเดิมอยู่แล้ว',
    choices: {
      set: 'เขียนทับ',
      fill: 'คงค่าเดิมไว้',
      replace: 'เขียนทับ ถ้าว่างให้ลบค่าเดิม',
      add: 'บวกเพิ่มจากค่าเดิม',
      remove: 'เอาค่าเหล่านี้ออก',
    },
  },
  dateOrder: {
    label: 'ลำดับวันที่',
    unset: 'ดูจากข้อมูลในไฟล์',
    choices: { dmy: 'วัน/เดือน/ปี: 31/12/2567', mdy: 'เดือน/วัน/ปี: 12/31/2567' },
  },
  decimal: {
    label: 'เครื่องหมายทศนิยม',
    unset: 'ดูจากข้อมูลในไฟล์',
    choices: { '.': 'จุด: 1,234.50', ',': 'จุลภาค: 1.234,50' },
  },
  era: { label: 'ปีที่เขียนสองหลัก', unset: 'ยังไม่ได้เลือก', choices: { buddhist: 'พ.ศ.', gregorian: 'ค.ศ.' } },
  century: {
    label: 'ช่วงปี',
    unset: 'ยังไม่ได้เลือก',
    choices: { past: 'ที่ผ่านมาแล้ว เช่น วันเกิด', nearest: 'ที่ใกล้วันนี้ที่สุด' },
  },
  part: {
    label: 'ส่วนของชื่อเต็ม',
    unset: 'ใช้ทั้งช่อง',
    choices: { firstname: 'ชื่อจริง ไม่รวมคำนำหน้า', lastname: 'นามสกุล' },
  },
  onInvalid: { label: 'หากยังมีช่องที่ผิด', choices: { skip_row: 'ข้ามทั้งแถว', skip_cell: 'ข้ามเฉพาะช่องนั้น' } },
  combine: {
    label: 'รวมหลายแถวของเพื่อนคนเดียวกัน',
    unset: 'ไม่รวม',
    choices: {
      first: 'ใช้ค่าของแถวแรก',
      last: 'ใช้ค่าของแถวสุดท้าย',
      sum: 'รวมยอด',
      min: 'ใช้ค่าน้อยสุดหรือวันที่เก่าสุด',
      max: 'ใช้ค่ามากสุดหรือวันล่าสุด',
      count: 'นับจำนวน',
    },
  },
};

export const listModes: typeof english.listModes = { add: 'เพิ่มเข้าไปในรายการเดิม', set: 'แทนที่ทั้งรายการ' };

export const jobOptions: typeof english.jobOptions = {
  duplicates: {
    label: 'หากเพื่อนคนเดียวกันมีหลายแถว',
    choices: { agree: 'ข้ามเมื่อค่าไม่ตรงกัน', merge: 'ใช้ค่าของแถวสุดท้าย', reject: 'ข้ามเพื่อนคนนั้นเสมอ' },
  },
  hiddenRows: { label: 'แถวที่ซ่อนอยู่', choices: { skip: 'ข้ามไป', import: 'นำเข้าด้วย' } },
};
