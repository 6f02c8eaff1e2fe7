import { addThaiNames, spoken } from '../../../cli/language.js';

const REMOVE = '"friendmap saved --remove-own-values"';

const en = {
  replaced: (name: string, job: number) =>
    `"${name}" existed, and now has the keys, mappings and options of job ${job}.`,
  toUse: (command: string) => `To use it: ${command}`,
  passedOver: (count: string) => `Files that are in the folder already are not imported: ${count}.`,
  none: 'The account has no saved imports.',
  removed: (name: string) => `Removed the saved import "${name}".`,

  title: (name: string, job: number) => `Saved import "${name}", from job ${job}`,
  guardsOff: (guards: string) => `Guards that are off: ${guards}`,
  watching: (place: string, since: string) => `Watching ${place} since ${since}`,
  notWatching: (place: string) => `Not watching ${place}`,
  lookFailed: (why: string) => `The last look failed: ${why}`,
  lastGood: (file: string, job: number, at: string) => `Last good file: ${file}, job ${job}, ${at}`,
  heldJobs: (jobs: string) => `Held jobs: ${jobs}`,
  ownValues: `These give one customer's value to everyone with that text. ${REMOVE} removes them:`,
  fileHeadings: ['JOB', 'ARRIVED', 'OUTCOME', 'ROWS', 'MATCHING', 'ERRORS', 'UPDATED', 'FILE'],

  releasedBy: (by: string) => `Released by ${by}.`,
  goesOn: (name: string) => `The saved import "${name}" takes it on by itself.`,
  heldBy: (name: string) => `Held by the saved import "${name}":`,
  laterJob: (job: number) => `job ${job}, a later file, has gone in`,
  toDrop: (command: string, at: string) => `To drop it: ${command}. It is dropped by itself at ${at}.`,
  toRelease: (command: string) => `To import it all the same: ${command}`,
  toCorrect: (command: string) => `To add only for those whom that job left out: ${command}`,
  toAddAgain: (command: string) => `To add it all once more: ${command}`,
};

const th: typeof en = {
  replaced: (name, job) => `มี "${name}" อยู่แล้ว จึงเปลี่ยนไปใช้การตั้งค่าของการนำเข้า #${job}`,
  toUse: (command) => `วิธีใช้: ${command}`,
  passedOver: (count) => `ไฟล์ที่อยู่ในโฟลเดอร์ก่อนแล้ว ${count} ไฟล์จะไม่ถูกนำเข้า`,
  none: 'บัญชีนี้ยังไม่มีการนำเข้าที่บันทึกไว้',
  removed: (name) => `ลบการนำเข้าที่บันทึกไว้ "${name}" แล้ว`,

  title: (name, job) => `การนำเข้าที่บันทึกไว้ "${name}" จากการนำเข้า #${job}`,
  guardsOff: (guards) => `เงื่อนไขการพักไฟล์ที่ปิดอยู่: ${guards}`,
  watching: (place, since) => `นำเข้าจากโฟลเดอร์ ${place} ตั้งแต่ ${since}`,
  notWatching: (place) => `ไม่ได้เปิดการนำเข้าจากโฟลเดอร์ ${place}`,
  lookFailed: (why) => `อ่านโฟลเดอร์ครั้งล่าสุดไม่สำเร็จ: ${why}`,
  lastGood: (file, job, at) => `ไฟล์ที่นำเข้าล่าสุด: ${file} (การนำเข้า #${job}) เมื่อ ${at}`,
  heldJobs: (jobs) => `การนำเข้าที่พักไว้: ${jobs}`,
  ownValues: `ค่าเหล่านี้เป็นของลูกค้าคนเดียว แต่ถูกใช้กับทุกแถวที่มีข้อความเดียวกัน เลิกใช้ได้ด้วย ${REMOVE}:`,
  fileHeadings: ['เลขที่', 'ได้รับเมื่อ', 'ผล', 'แถว', 'พบเพื่อน', 'ผิดพลาด', 'อัปเดต', 'ไฟล์'],

  releasedBy: (by) => `ยืนยันให้นำเข้าโดย ${by}`,
  goesOn: (name) => `การนำเข้าที่บันทึกไว้ "${name}" จะดำเนินการต่อให้เอง`,
  heldBy: (name) => `การนำเข้าที่บันทึกไว้ "${name}" พักไฟล์นี้ไว้ เพราะ:`,
  laterJob: (job) => `การนำเข้า #${job} ซึ่งเป็นไฟล์ที่ใหม่กว่า นำเข้าไปแล้ว`,
  toDrop: (command, at) => `หากต้องการทิ้งไฟล์: ${command} (ระบบจะทิ้งให้เองเมื่อ ${at})`,
  toRelease: (command) => `หากยืนยันจะนำเข้า: ${command}`,
  toCorrect: (command) => `หากต้องการบวกให้เฉพาะคนที่ครั้งนั้นยังไม่ได้บวก: ${command}`,
  toAddAgain: (command) => `หากต้องการบวกทั้งหมดอีกครั้ง: ${command}`,
};

addThaiNames({ held: 'พักไว้', importing: 'กำลังนำเข้า', imported: 'นำเข้าแล้ว', dropped: 'ทิ้งแล้ว' });

export const words = spoken({ en, th });
