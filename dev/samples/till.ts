// A Thai till's member report, as such a program writes it.
import { PHONE_SPELLINGS } from './customers.js';
import { chance, draw, pad, pick } from './draw.js';
import {
  type Example,
  friendOf,
  MEMBERS,
  memberNumberOf,
  nameOf,
  phoneOf,
  withAttributes,
} from './people.js';

const TIER_WORDS = Object.entries({ Bronze: 'ทองแดง', Silver: 'เงิน', Gold: 'ทอง', Platinum: 'แพลทินัม' });
const BRANCH_PHONES = ['02-000-0101', '02-000-0102', '053-000-103'];
const BUDDHIST_LEAD = 543;

export function tillMembers(): Example {
  const truth: Example['truth'] = new Map();
  const rows = MEMBERS.slice(0, 300).map((n, place) => {
    const { first, last, isMan } = nameOf(n);
    const title = pick(n, 'title', isMan ? ['นาย', 'นาย', 'คุณ'] : ['นาง', 'นางสาว', 'น.ส.', 'คุณ']);
    const [year, month, day] = [
      1958 + draw(n, 'birth year', 48),
      1 + draw(n, 'month', 12),
      1 + draw(n, 'day', 28),
    ];
    const [tier, tierWord] = pick(n, 'tier', TIER_WORDS);
    const points = draw(n, 'points', 25_000);
    const has = {
      phone: chance(n, 'told a phone', 92),
      birthday: chance(n, 'told a birthday', 88),
      tier: chance(n, 'has a tier', 95),
    };

    const friend = friendOf(n);
    if ((has.phone && friend?.mobile_no) || friend?.custom_attribute?.member_no) {
      truth.set(n, (before) => ({
        firstname: first,
        lastname: last,
        ...withAttributes(before, {
          member_no: memberNumberOf(n),
          points,
          ...(has.birthday && { birthday: `${year}-${pad(month, 2)}-${pad(day, 2)}` }),
          ...(has.tier && { member_tier: tier }),
        }),
      }));
    }
    return [
      String(place + 1),
      memberNumberOf(n),
      `${title}${first} ${last}`,
      has.phone ? phoneCell(n) : pick(n, 'no phone', ['-', 'ไม่มี', '']),
      has.birthday
        ? `${pad(day, 2)}/${pad(month, 2)}/${pad((year + BUDDHIST_LEAD) % 100, 2)}`
        : pick(n, 'no birthday', ['-', 'ไม่ระบุ', '  /  /  ']),
      has.tier ? tierWord : '-',
      points.toLocaleString('en-US'),
      pick(n, 'branch', BRANCH_PHONES),
    ];
  });
  const header = 'ลำดับ รหัสสมาชิก ชื่อ-นามสกุล เบอร์โทร วันเกิด ระดับสมาชิก คะแนนสะสม เบอร์สาขา'.split(' ');
  return { rows: [['รายงานสมาชิก ร้านกาแฟตัวอย่าง'], ['พิมพ์เมื่อ 01/12/2569'], header, ...rows], truth };
}

/** Some have a second phone, which no friend has, before or after their own. */
function phoneCell(n: number): string {
  const own = pick(n, 'phone spelling', PHONE_SPELLINGS.slice(0, 3))(phoneOf(n));
  if (!chance(n, 'has two phones', 15)) return own;
  const both = [own, `099-000-${pad(n, 4)}`];
  return (chance(n, 'own phone first', 50) ? both : both.reverse()).join(
    pick(n, 'parting', [', ', ' / ', ' หรือ ']),
  );
}
