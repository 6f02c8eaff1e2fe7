import { squeeze } from '../../../rules/columns/field-names.js';

/** The words of a line plainly mean the same, as a tier or a gender. */
const MEANINGS = [
  'bronze ทองแดง บรอนซ์ บรอนช์ ブロンズ 銅',
  'silver เงิน ซิลเวอร์ シルバー 銀',
  'gold ทอง ทองคำ โกลด์ โกล ゴールド 金',
  'platinum แพลทินัม แพลตินัม แพลตตินัม แพลทตินัม แพลตตินั่ม แพลทินั่ม แพลตินั่ม ทองคำขาว プラチナ 白金',
  'diamond เพชร ไดมอนด์ ダイヤモンド 鑽石',
  'ruby ทับทิม รูบี้',
  'emerald มรกต',
  'vip วีไอพี',
  'premium พรีเมียม พรีเมี่ยม プレミアム',
  'classic คลาสสิก คลาสสิค',
  'standard มาตรฐาน สแตนดาร์ด',
  'general regular ทั่วไป 一般',
  'male man m ชาย ผู้ชาย 男 男性',
  'female woman f หญิง ผู้หญิง 女 女性',
  'other others อื่นๆ その他 其他',
].map((line) => line.split(' '));

/** "Gold Member" and "ระดับทอง" are both gold. */
const TRIMMINGS = /^(?:สมาชิก|ระดับ|บัตร|เพศ)+|(?:member|tier|card|level|会員|會員|卡)$/g;

function meaningOf(word: string): string[] | string {
  const bare = squeeze(word).replace(TRIMMINGS, '');
  return MEANINGS.find((words) => words.includes(bare)) ?? word;
}

/** The one option that means what the word does. */
export function optionMeaning(word: string, options: string[]): string | undefined {
  const meaning = meaningOf(word);
  const [only, rival] = options.filter((option) => meaningOf(option) === meaning);
  return rival === undefined ? only : undefined;
}
