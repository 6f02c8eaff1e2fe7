// Tells the header of a file of LINE user ids from a bad first row. In doubt a row is data: reported, not lost.
import type { Row } from '../../../rules/table.js';
import { textOf, userIdsIn } from '../../../rules/user-ids.js';

const ID_WORD = 'u?ids?|identifier|ไอดี|รหัส|識別碼';
const WHOSE =
  'line|oa|(?:user|friend|follower|member|customer|contact|recipient|subscriber)s?|' +
  'ไลน์|ผู้ใช้งาน|ผู้ใช้|ยูสเซอร์|เพื่อน|ผู้ติดตาม|สมาชิก|ลูกค้า|ユーザー|ユーザ|友だち|会員|顧客|用戶|使用者|好友';
const FILLER = 'list|of|the|old|new|external|source|messaging|api|รายชื่อ|รายการ|ของ|一覧';

// Each is tested on a whole cell without its spaces and punctuation, so `somchai_line` fits none.
const HEADING_WORDS = new RegExp(`^(?:${ID_WORD}|${WHOSE}|${FILLER})+$`, 'i');
const SAYS_ID = new RegExp(`(?:${ID_WORD})(?:${WHOSE}|${FILLER})*$`, 'i');
const SAYS_WHOSE = new RegExp(`^(?:listof|รายชื่อ)?(?:${WHOSE})+(?:list|一覧)?$`, 'i');
const OTHER_HEADING =
  /^(?:(?:display|first|last|full|nick|customer)?name|(?:phone|mobile|tel)(?:no|number)?|email|ชื่อ(?:เล่น|ลูกค้า|นามสกุล|สกุล|ที่แสดง)?|นามสกุล|ลำดับ(?:ที่)?|เบอร์(?:โทร(?:ศัพท์)?)?|อีเมล|名前|氏名|表示名|姓名)$/i;

/** `line_uid_2024` and `User ID (required)` are headings too. `user_2024` is somebody's name. */
const REMARK = /[\s_-]+\d+$|\(.*\)$/;
const PUNCTUATION = /[^\p{L}\p{M}\p{N}]/gu;
const LONGEST_HEADING = 60;
const TRY_AT_ID = /^\W?u(?:[0-9a-f]{3}|\d)/i;

/** The number of the header among the file's top rows, or 0 if there is none. The ids are in `column`. */
export function findIdHeader(top: Row[], column: number): number {
  const firstData = top.findIndex(({ cells }) =>
    cells.map(textOf).some((text, index) => (index === column && TRY_AT_ID.test(text)) || userIdsIn(text)[0]),
  );
  const above = firstData < 0 ? top : top.slice(0, firstData);
  // A title may read like a heading too, but is narrower or says less.
  const [header] = above
    .map((row) => ({ number: row.number, likeness: likeness(row, column) }))
    .filter((row) => row.likeness > 0)
    .sort((a, b) => b.likeness - a.likeness);
  return header?.number ?? 0;
}

function likeness({ cells }: Row, column: number): number {
  let points = 0;
  for (const [index, text] of cells.map(textOf).entries()) {
    if (text.length > LONGEST_HEADING) continue;
    const [whole, withoutRemark] = [text, text.replace(REMARK, '')].map(letters) as [string, string];
    if (HEADING_WORDS.test(withoutRemark) && SAYS_ID.test(withoutRemark)) points += 2;
    else if (OTHER_HEADING.test(whole) || (index === column && SAYS_WHOSE.test(whole))) points += 1;
  }
  return points;
}

function letters(text: string): string {
  return text.replace(PUNCTUATION, '');
}
