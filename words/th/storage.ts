import type { storage as english } from '../en/storage.js';

function refused(what: string, cure: string): string {
  return `${what} กรุณาแจ้งผู้ดูแลระบบให้${cure}`;
}

export const storage: typeof english = {
  file_not_found: () => 'ไม่พบไฟล์ที่อัปโหลดไว้ กรุณาอัปโหลดอีกครั้ง',
  'file_not_found.replaced': () => 'มีไฟล์อื่นมาแทนที่ไฟล์นี้หลังจากเริ่มงานแล้ว จึงยังไม่ได้นำเข้าข้อมูล กรุณาอัปโหลดอีกครั้ง',
  'file_not_found.archived': () => 'ไฟล์ที่อัปโหลดไว้ถูกย้ายไปเก็บถาวรแล้ว จึงเปิดอ่านไม่ได้ กรุณาอัปโหลดอีกครั้ง',

  'storage_denied.read': () => refused('ระบบไม่มีสิทธิ์อ่านไฟล์', 'เพิ่มสิทธิ์ s3:GetObject และ s3:ListBucket'),
  'storage_denied.write': () =>
    refused('ระบบไม่มีสิทธิ์บันทึกไฟล์', 'เพิ่มสิทธิ์ s3:PutObject และ s3:AbortMultipartUpload'),
  'storage_denied.delete': () => refused('ระบบไม่มีสิทธิ์ลบไฟล์', 'เพิ่มสิทธิ์ s3:DeleteObject'),
  'storage_denied.list': () => refused('ระบบไม่มีสิทธิ์ดูรายชื่อไฟล์', 'เพิ่มสิทธิ์ s3:ListBucket'),
  'storage_denied.folder': () => refused('ระบบไม่มีสิทธิ์ใช้โฟลเดอร์เก็บไฟล์', 'เพิ่มสิทธิ์อ่านและเขียนทุกไฟล์ใน STORAGE_DIR'),
  'storage_denied.temporary': () => refused('ระบบสร้างสำเนาชั่วคราวของไฟล์ไม่ได้', 'ตั้ง TMPDIR เป็นโฟลเดอร์ที่เขียนได้'),
  storage_key_denied: () =>
    refused(
      'ระบบใช้กุญแจเข้ารหัสของที่เก็บไฟล์ไม่ได้',
      'ตรวจว่ากุญแจ KMS เปิดใช้อยู่ และเพิ่มสิทธิ์ kms:GenerateDataKey กับ kms:Decrypt',
    ),
  storage_read_only: () => refused('โฟลเดอร์เก็บไฟล์ถูกตั้งให้อ่านได้อย่างเดียว', 'ตั้ง STORAGE_DIR ให้เขียนได้'),
  storage_full: () => refused('พื้นที่เก็บไฟล์เต็ม', 'เพิ่มพื้นที่หรือโควตา'),
  'storage_full.temporary': () => refused('เซิร์ฟเวอร์มีพื้นที่ไม่พอสำหรับสำเนาชั่วคราวของไฟล์', 'เพิ่มพื้นที่ใน TMPDIR'),
  storage_wrong_region: () => refused('ที่เก็บไฟล์อยู่คนละภูมิภาคกับที่ตั้งค่าไว้', 'แก้ AWS_REGION ให้ตรงกับที่เก็บไฟล์'),
  storage_login_refused: () =>
    refused('ที่เก็บไฟล์ไม่ยอมรับรหัสเข้าใช้งานของระบบ', 'ตรวจ AWS_ACCESS_KEY_ID และ AWS_SECRET_ACCESS_KEY'),
  'storage_not_found.bucket': () => refused('ไม่พบที่เก็บไฟล์ตามที่ตั้งค่าไว้', 'ตรวจ S3_BUCKET'),
  'storage_not_found.folder': () => refused('ไม่พบโฟลเดอร์เก็บไฟล์ตามที่ตั้งค่าไว้', 'ตรวจ STORAGE_DIR'),
  storage_untrusted: () =>
    refused(
      'ระบบยืนยันใบรับรองของที่เก็บไฟล์ไม่ได้',
      'ตรวจ AWS_ENDPOINT_URL_S3 และระบุผู้ออกใบรับรองใน NODE_EXTRA_CA_CERTS',
    ),
  storage_refused: ({ answer }) =>
    refused(`ที่เก็บไฟล์ปฏิเสธคำขอของระบบ (${answer})`, 'ตรวจด้วยคำสั่ง "friendmap doctor"'),

  details_purged: ({ days }) =>
    `งานนี้หยุดเพราะมีข้อผิดพลาด ระบบลบรายละเอียดแล้วเมื่อครบ ${days} วัน เพราะอาจมีข้อมูลจากไฟล์อยู่`,

  database_denied: ({ answer }) =>
    refused(`ระบบมีสิทธิ์ในฐานข้อมูลไม่ครบ (${answer})`, 'เพิ่มสิทธิ์ตามที่คำสั่ง "friendmap doctor" แนะนำ'),
  'waiting.refused': ({ cause }) =>
    `ฐานข้อมูลปฏิเสธขั้นตอนหนึ่งของการนำเข้านี้ กรุณาแจ้งผู้ดูแลระบบให้รัน "friendmap doctor"${cause ? ` (${cause})` : ''}`,
  'waiting.result_refused': ({ cause }) =>
    `การนำเข้านี้หยุดเขียนข้อมูลแล้ว แต่ฐานข้อมูลของ CMS ไม่ยอมบันทึกผล อย่านำเข้าไฟล์นี้ซ้ำ กรุณาแจ้งผู้ดูแลระบบให้ตรวจ constraint และ trigger ของตารางงาน เมื่อแก้แล้วการนำเข้าจะจบเอง${cause ? ` (${cause})` : ''}`,
  database_login_refused: () => refused('ฐานข้อมูลไม่ยอมรับรหัสเข้าใช้งานของระบบ', 'ตรวจ DATABASE_URL'),
  database_untrusted: () =>
    refused('ระบบยืนยันใบรับรองของฐานข้อมูลไม่ได้', 'ตรวจ sslmode และ sslrootcert ใน DATABASE_URL'),
  database_read_only: () => refused('ฐานข้อมูลถูกตั้งให้อ่านได้อย่างเดียว', 'ตั้ง DATABASE_URL ไปที่เซิร์ฟเวอร์หลัก'),
  database_full: () => refused('พื้นที่ของฐานข้อมูลเต็ม', 'เพิ่มพื้นที่ หรือเพิ่มค่า temp_file_limit'),
  'storage_denied.link': () =>
    'โฟลเดอร์รับไฟล์เป็นทางลัดไปที่อื่น ซึ่งอาจเป็นไฟล์ของบัญชีอื่น กรุณาแจ้งผู้ดูแลระบบให้เปลี่ยนเป็นโฟลเดอร์จริง',
};
