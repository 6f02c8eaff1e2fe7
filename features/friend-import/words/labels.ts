import type { Language } from '../../../words/index.js';

/** For a download of the rows that were not added. */
export const REJECTED_LABELS: Record<Language, { headings: string[]; statuses: Record<string, string> }> = {
  en: {
    headings: ['LINE user ID', 'Row', 'Reason', 'What to do'],
    statuses: { undefined: 'Unknown to LINE', error_format: 'Could not be used', new: 'Not reached' },
  },
  th: {
    headings: ['ไอดีผู้ใช้ LINE', 'แถวที่', 'สาเหตุ', 'รายละเอียด'],
    statuses: { undefined: 'LINE ไม่รู้จักไอดีนี้', error_format: 'ใช้ไม่ได้', new: 'ยังไม่ได้ดำเนินการ' },
  },
};
