import zodThai from 'zod/v4/locales/th.js';
import type { calls as english, inputRules as englishRules } from '../en/calls.js';
import { wordIssues } from '../issues.js';

const inputRules: typeof englishRules = {
  storable: 'มีอักขระที่บันทึกไม่ได้',
  not_blank: 'ต้องไม่เว้นว่าง',
  id: 'ต้องเป็นจำนวนเต็มที่มากกว่าศูนย์',
  encoding: 'ต้องเป็นชื่อการเข้ารหัส เช่น windows-874',
  delimiter: 'ต้องเป็นอักขระตัวเดียว ที่ไม่ใช่เครื่องหมายคำพูดหรือการขึ้นบรรทัดใหม่',
  most_replacements: 'มีได้ไม่เกิน 1,000 รายการ',
  dry_run_spelling: 'ต้องสะกดว่า dryRun เท่านั้น',
};

export const calls: typeof english = {
  invalid_input: ({ issues }) => wordIssues(issues, zodThai(), inputRules),
};
