import type { tokens as english } from '../en/tokens.js';

export const tokens: typeof english = {
  unauthorized: () => 'กรุณาส่ง "Authorization: Bearer" พร้อมโทเค็นแบบ HS256 ที่มี "account" และ "exp"',
  'unauthorized.audience': () => 'โทเค็นนี้ออกให้บริการอื่น ค่า "aud" ต้องเป็น "friendmap" หรือไม่ต้องระบุ',
  forbidden: ({ claim }) => `รายการนี้ต้องใช้โทเค็นที่มี "${claim}": true`,
  token_expired: () => 'โทเค็นหมดอายุแล้ว',
};
