import { describe, expect, test } from 'vitest';
import { answered } from '../../../features/proposal/cli/questions.js';
import { keyInputsOf, readEarlierJob } from '../../../features/proposal/rules/earlier.js';
import { keyCandidates } from '../../../features/proposal/rules/key-candidates.js';
import { chooseKeys } from '../../../features/proposal/rules/keys.js';
import { propose } from '../../../features/proposal/rules/propose.js';
import { probesOf, review } from '../../../features/proposal/rules/review.js';
import { optionMeaning } from '../../../features/proposal/rules/same-words.js';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { createKeyReader } from '../../../rules/rows/keys.js';
import { say } from '../../../words/index.js';
import { catalog, TH } from './support.js';

const locale = { ...TH, today: '2026-12-31' };
const uid = (n) => `U${String(n).padStart(32, 'a')}`;
const tel = (n) => `081000000${n}`;
const mail = (n) => `f${n}@example.com`;

/** Friends 1 to 5 have everything, 6 has only an email, and 7 only a phone. */
const FRIENDS = [1, 2, 3, 4, 5, 6, 7].map((n) => ({
  id: String(n),
  user_id: uid(n),
  mobile_no: n === 6 ? '' : tel(n),
  email: n === 7 ? '' : mail(n),
  stored: n > 5 ? {} : { member_id: String(n * 2), tier: `T${n}` },
}));

function sampleOf(lines, more = {}) {
  const [header, ...rows] = lines.map((line) => line.split(','));
  return {
    header,
    headerRow: 1,
    isLog: false,
    rows: rows.map((cells, at) => ({ number: at + 2, cells })),
    ...more,
  };
}

function tryOnFriends(probes) {
  return probes.map((probe) => {
    const { store, name } = probe.key.target;
    const read = createKeyReader(probe.key, locale);
    const owners = (text) =>
      FRIENDS.filter((friend) => read(store === 'field' ? friend[name] : friend.stored[name])[0] === text);
    return { ...probe, friends: probe.texts.map((texts) => texts.flatMap(owners).map(({ id }) => id)) };
  });
}

function proposalFor(lines, { earlier = [], corrected = undefined, sample: more = {}, ...known } = {}) {
  const sample = sampleOf(lines, more);
  const storedOf = new Map(FRIENDS.map(({ id, stored }) => [id, stored]));
  const read = (job) =>
    readEarlierJob({ id: 7, options: {}, header: null, signed: [], ...job }, known.catalog ?? catalog);
  return propose(sample, {
    catalog,
    locale,
    earlier: earlier.flatMap((job) => read(job) ?? []),
    corrected: corrected && read(corrected),
    findKeys: async () =>
      chooseKeys(
        tryOnFriends(keyCandidates(sample, catalog, [...storedOf.values()], locale)),
        storedOf,
        sample,
      ),
    ...known,
  });
}

const keysOf = ({ uniqueKey }) =>
  uniqueKey &&
  keyInputsOf(uniqueKey)
    .map(({ csvColumn, field }) => `${csvColumn}=${field}`)
    .join();
const mapOf = ({ mappings }) => mappings.map(({ csvColumn, target }) => `${csvColumn}=${target}`).join();

describe('by names alone', () => {
  test.each([
    [
      'Phone No.,E-mail,total spend,Notes',
      'Phone No.=mobile_no',
      'E-mail=field.email,total spend=custom.total',
    ],
    ['ชื่อ,นามสกุล,เบอร์โทร', 'เบอร์โทร=mobile_no', 'ชื่อ=field.firstname,นามสกุล=field.lastname'],
    ['Name,อีเมล,ระดับสมาชิก', 'อีเมล=email', 'ระดับสมาชิก=custom.tier'],
    [
      'Mobile,LINE User ID,Member ID',
      'LINE User ID=user_id,Member ID=custom.member_id',
      'Mobile=field.mobile_no,Member ID=custom.member_id',
    ],
    ['User ID,Tel,Tier', 'Tel=mobile_no', 'Tier=custom.tier'],
    ['user_id,Tier', 'user_id=user_id', 'Tier=custom.tier'],
    ['Phone,Mobile,Email,Tier,ระดับสมาชิก,VIP,vip', 'Email=email', ''],
    ['LINE ID,,-,Tier', null, 'Tier=custom.tier'],
  ])('the columns %s', async (header, key, map) => {
    const proposal = await proposalFor([header]);
    expect([keysOf(proposal), mapOf(proposal), proposal.source]).toEqual([key, map, 'column_names']);
  });

  test('a column that could be two targets is left out', async () => {
    const attributes = [{ key: 'family', label: 'Surname', dataType: 'string', options: null }];
    expect((await proposalFor(['Phone,Surname'], { catalog: { ...catalog, attributes } })).mappings).toEqual(
      [],
    );
  });

  test('with a key given, the column that would have been the key is written', async () => {
    const keys = [{ field: 'email', csvColumn: 'email' }];
    expect(mapOf(await proposalFor(['Phone,Email', `${tel(1)},${mail(1)}`], { keys }))).toBe(
      'Phone=field.mobile_no',
    );
  });
});

test.each([
  ['real user ids beat a phone', ['Phone,LINE ID', `${tel(1)},${uid(1)}`], 'LINE ID=user_id,Phone=mobile_no'],
  ["another provider's ids are no key", ['LINE User ID,Phone', `${uid(9)},${tel(1)}`], 'Phone=mobile_no'],
  ['each key finds its own', ['Who,Where', `${tel(7)},`, `,${mail(6)}`], 'Who=mobile_no,Where=email'],
  ['an email that finds nobody', ['Phone,Email', `${tel(1)},new@example.com`], 'Phone=mobile_no'],
  ['a referrer, by its name', ['ผู้แนะนำ,Phone', `${tel(1)},${tel(9)}`], 'Phone=mobile_no'],
  [
    'a referrer, by whom it finds',
    ['Via,Email', `${tel(2)},${mail(1)}`, `${tel(3)},x@example.com`],
    'Email=email',
  ],
  [
    'a second column of phones with no name to tell',
    ['Phone,Via', `${tel(1)},`, `${tel(9)},${tel(2)}`],
    'Phone=mobile_no',
  ],
  [
    'a second phone',
    ['Phone,Phone 2', `${tel(1)},`, `${tel(9)},${tel(2)}`],
    'Phone=mobile_no,Phone 2=mobile_no',
  ],
  ['a referrer, where no customer is a friend', ['Phone,Via', `${tel(9)},${tel(2)}`], 'Phone=mobile_no'],
  ["a referrer's user id", ['Via,Phone', `${uid(2)},${tel(1)}`], 'Phone=mobile_no'],
  ['user ids beside an old phone', ['Phone,UID', `${tel(2)},${uid(1)}`], 'UID=user_id,Phone=mobile_no'],
  ['a phone that many share', ['A,B', `${tel(7)},${tel(1)}`, `${tel(7)},${tel(2)}`], 'B=mobile_no'],
  [
    'a shared phone beside emails',
    ['Email,At', `${mail(6)},`, ...[8, 9].map((n) => `${mail(n)},${tel(7)}`)],
    'Email=email',
  ],
  ['a member number by its name', ['Member ID,Tier', '4,T1'], 'Member ID=custom.member_id'],
  [
    'a member number by its values',
    ['Card,Phone', `2,${tel(1)}`, '4,'],
    'Phone=mobile_no,Card=custom.member_id',
  ],
  ['a row number is no member number', ['No,Phone', `1,${tel(1)}`, `2,${tel(2)}`], 'Phone=mobile_no'],
  ['nor is it one by itself', ['No,Tier', '1,x', '2,y'], null],
  ['a tier that happens to differ for all', ['Phone,Tier', `${tel(1)},T1`], 'Phone=mobile_no'],
])('keys by their values: %s', async (_, lines, keys) => {
  expect(keysOf(await proposalFor(lines))).toBe(keys);
});

test.each([
  ['ชื่อ-นามสกุล', 'นายสมชาย ใจดี', true],
  ['Name', 'Ann Lee', true],
  ['Name', '#1001', false],
  ['Name', 'Ann', false],
  ['Product', 'Iced Latte', false],
])('%s with %s is split: %s', async (column, cell, isSplit) => {
  const { mappings } = await proposalFor([`Phone,${column}`, `${tel(1)},${cell}`]);
  expect(mappings.map(({ part }) => part)).toEqual(isSplit ? ['firstname', 'lastname'] : []);
});

test.each([
  ['ระดับทอง', ['Gold Member', 'Silver Member'], 'Gold Member'],
  ['ทองแดง', ['Gold', 'Bronze'], 'Bronze'],
  ['F', ['ชาย', 'หญิง'], 'หญิง'],
  ['ทอง', ['Rose Gold', 'Silver'], undefined],
  ['ทอง', ['Gold', 'Gold Card'], undefined],
])('%s among %j', (word, options, option) => {
  expect(optionMeaning(word, options)).toBe(option);
});

describe('from earlier jobs', () => {
  const uniqueKey = { field: 'custom.member_id', csvColumn: 'No' };
  const job = (target, header) => ({
    uniqueKey,
    mappings: [{ csvColumn: 'When', target, mode: 'fill', dateOrder: 'mdy' }],
    header,
  });

  test('the last valid job with the same columns is repeated', async () => {
    const earlier = [
      job('custom.tier', ['No', 'When', 'Other']),
      job('custom.deleted', ['No', 'When']),
      { uniqueKey: null, mappings: 5 },
      job('custom.joined', ['No', 'When']),
      job('custom.tier', ['No', 'When']),
    ];
    expect(await proposalFor(['WHEN,no'], { earlier })).toMatchObject({
      uniqueKey: { field: 'custom.member_id', csvColumn: 'no' },
      mappings: [{ csvColumn: 'WHEN', target: 'custom.joined', mode: 'fill', dateOrder: 'mdy' }],
      source: 'earlier_job',
    });
  });

  test('a job whose header is unknown fits a file that has its columns', async () => {
    const earlier = [job('custom.joined', null)];
    expect((await proposalFor(['No,When,Other'], { earlier })).source).toBe('earlier_job');
    expect((await proposalFor(['No,Other'], { earlier })).source).toBe('column_names');
  });

  test("last month's tag and a file without a header are not repeated", async () => {
    const tagging = { uniqueKey, mappings: [{ value: 'event-dec', target: 'custom.tier' }], header: ['No'] };
    expect((await proposalFor(['No'], { earlier: [tagging] })).mappings).toEqual([]);
    const earlier = [job('custom.joined', ['No', 'When'])];
    expect((await proposalFor(['No,When'], { earlier, sample: { headerRow: 0 } })).mappings).toEqual([]);
  });

  test('a log that lacks a column keeps the modes of the rest, and still ignores what its job did', async () => {
    const kept = [
      { csvColumn: 'Tier', target: 'custom.tier', mode: 'fill' },
      { value: true, target: 'custom.vip' },
    ];
    const ran = {
      uniqueKey,
      mappings: [{ csvColumn: 'When', target: 'custom.joined' }, ...kept],
      header: ['No', 'When', 'Tier', 'Email'],
    };
    const mappingsWith = async (known) =>
      (await proposalFor(['No,Tier,Email'], { ...known, sample: { isLog: true } })).mappings;
    expect(await mappingsWith({ corrected: ran })).toEqual(kept);
    // Only its columns say that it is this job's log, which is too little for a value.
    expect(await mappingsWith({ earlier: [ran] })).toEqual([kept[0]]);
  });

  test('a word is replaced as before, if that is still an option, or by its meaning', async () => {
    const values = { 'A+': 'Rose Gold', ทั่วไป: null, B: 'Retired', unseen: 'Gold' };
    const earlier = [
      {
        uniqueKey,
        mappings: [{ csvColumn: 'Rank', target: 'custom.level', values }],
        header: ['No', 'Rank'],
      },
    ];
    const lines = ['Phone,Level', ...['a+', 'ทั่วไป', 'B', 'ทอง', 'gold'].map((word) => `${tel(1)},${word}`)];
    expect((await proposalFor(lines, { earlier })).mappings[0].values).toEqual({
      'a+': 'Rose Gold',
      ทั่วไป: null,
      ทอง: 'Gold',
    });
  });
});

describe('what the next file inherits', () => {
  const uniqueKey = { field: 'mobile_no', csvColumn: 'Phone' };
  const jobWith = (mapping, more = {}) => ({
    uniqueKey,
    mappings: [{ csvColumn: 'X', ...mapping }],
    header: ['Phone', 'X'],
    ...more,
  });
  const word = '#REF!';

  test.each([
    ['field.email', 'ann@example.com', false, false],
    ['field.mobile_no', '0812345678', false, false],
    ['field.lastname', 'Lee', false, false],
    ['custom.total', 95, false, false],
    ['custom.joined', '2024-03-15', false, false],
    ['field.email', null, true, true],
    ['custom.joined', '', true, true],
    ['custom.total', 0, true, true],
    ['custom.total', '0.00', true, true],
    ['custom.level', 'Gold', true, true],
    ['custom.vip', true, true, true],
    ['custom.tier', 'Gold', true, false],
  ])(
    'a replacement in %s by %j: for the same columns %s, for others %s',
    async (target, to, same, others) => {
      const job = jobWith({ target, values: { [word]: to } });
      const valuesFor = async (header, known) =>
        (await proposalFor([header, `${tel(1)},${word}`], known)).mappings[0].values;
      const repeated = (does) => (does ? { [word]: to } : undefined);
      expect(await valuesFor('Phone,X', { earlier: [job] })).toEqual(repeated(same));
      expect(await valuesFor('Phone,X', { corrected: job })).toEqual(repeated(same));
      expect(await valuesFor('Phone,Y', { earlier: [job], mappings: [{ csvColumn: 'Y', target }] })).toEqual(
        repeated(others),
      );
    },
  );

  test.each([
    [['custom.total'], '+5', false, 'add'],
    [['custom.total'], '5', false, undefined],
    [['custom.total'], '5', true, 'add'],
    [[], '5', false, 'add'],
  ])(
    'after adding with signs in %j, a file with %s (a log: %s) gets the mode %s',
    async (signed, cell, isLog, mode) => {
      const earlier = [jobWith({ target: 'custom.total', mode: 'add' }, { signed })];
      const { mappings } = await proposalFor(['Phone,X', `${tel(1)},${cell}`], {
        earlier,
        sample: { isLog },
      });
      expect(mappings).toEqual([{ csvColumn: 'X', target: 'custom.total', mode }]);
    },
  );
});

describe('questions', () => {
  function questionsFor(target, cells, { options = {}, friends = [1, 2], isLog = false, ...mapping } = {}) {
    const sample = sampleOf(['Phone,X', ...cells.map((cell, at) => `${tel(friends[at])},${cell}`)], {
      isLog,
    });
    const key = { field: 'mobile_no', csvColumn: 'Phone' };
    const plan = makePlan(
      key,
      [{ csvColumn: 'X', target, ...mapping }],
      { ...catalog, attributes: [...catalog.attributes, { key: 'tags', dataType: 'list' }] },
      locale,
    );
    return review(plan, sample, { keys: tryOnFriends(probesOf(plan, sample)), options, earlier: [] })
      .questions;
  }

  test.each([
    ['custom.joined', ['15/03/38'], {}, ['two_digit_years']],
    ['custom.joined', ['15/03/2538', '00/00/00'], {}, []],
    ['custom.tier', ['15/03/38', '+1'], {}, []],
    ['custom.total', ['5', '+100'], {}, ['signed_numbers']],
    ['custom.total', ['5', '-100'], {}, []],
    ['custom.tags', ['a;b', 'c，d'], {}, ['list_separators']],
    ['custom.tags', ['a;b', 'c|d'], {}, []],
    ['custom.total', ['5', '6'], { friends: [1, 1] }, ['several_rows']],
    ['custom.total', ['5', '5.0'], { friends: [1, 1] }, []],
    ['custom.total', ['5', ''], { friends: [1, 1], mode: 'replace' }, []],
    ['custom.total', ['5', '6'], { friends: [9, 9] }, []],
  ])('%s with %j and %j', (target, cells, given, codes) => {
    const questions = questionsFor(target, cells, given);
    expect(questions.map(({ code }) => code)).toEqual(codes);
    for (const { mapping, options } of questions.flatMap(({ answers }) => answers)) {
      expect(questionsFor(target, cells, { ...given, ...mapping, options })).toEqual([]);
    }
  });

  test('the question about signs counts them among the cells that have a value', () => {
    const [{ ask }] = questionsFor('custom.total', ['5', '+50', '', '7'], { friends: [1, 2, 3, 4] });
    expect(say(ask, 'en')).toMatch(/1 of 3 has a sign.*covers the whole column/);
  });

  test('each reading of a year shows its day, and a log is offered no sum', () => {
    const [{ answers }] = questionsFor('custom.joined', ['15/03/38']);
    expect(answers.map(({ label }) => label.params.day)).toEqual([
      '1995-03-15',
      '1995-03-15',
      '1938-03-15',
      '2038-03-15',
    ]);
    const [ofLog] = questionsFor('custom.total', ['5', '6'], { friends: [1, 1], isLog: true });
    expect(ofLog.answers.map(({ options }) => options?.duplicates)).toEqual(['agree', 'merge']);
  });
});

describe('the second file', () => {
  const attributes = [
    { key: 'spent', label: 'ยอดซื้อรวม', dataType: 'number' },
    { key: 'order_count', dataType: 'number' },
    { key: 'last_order', dataType: 'date' },
    { key: 'answered_at', dataType: 'date' },
    { key: 'card', label: 'รหัสสมาชิก', dataType: 'string' },
    { key: 'city', dataType: 'string' },
    { key: 'tags', dataType: 'list' },
  ];
  const shop = { ...catalog, attributes };
  const uniqueKey = { field: 'mobile_no', csvColumn: 'Phone' };
  /** All rows are one friend's. */
  const linesOf = (file) => file.split('|').map((line, at) => `${at ? tel(1) : 'Phone'},${line}`);
  const proposed = (file, known) => proposalFor(linesOf(file), { catalog: shop, ...known });
  function reviewed(file, { mappings, options = {} }) {
    const [sample, plan] = [sampleOf(linesOf(file)), makePlan(uniqueKey, mappings, shop, locale)];
    return review(plan, sample, {
      keys: tryOnFriends(probesOf(plan, sample)),
      options,
      earlier: [],
      mappings,
    });
  }
  const codesFor = (file, spec) => reviewed(file, spec).questions.map(({ code }) => code);
  const figuresOf = ({ mappings }) =>
    mappings
      .map(({ csvColumn, combine, per }) => `${combine} ${csvColumn}${per ? ` by ${per.join('+')}` : ''}`)
      .join(', ');

  test.each([
    [
      'Order No.,Order Date,Item,Price,Total|1,2026-01-01,a,4,9|1,2026-01-01,b,5,9',
      'sum Total by Order No., count Order No. by Order No., max Order Date',
    ],
    [
      'เลขที่บิล,วันที่,สินค้า,ยอดรวม (บาท)|1,2026-01-01,a,9|1,2026-01-01,b,9',
      'sum ยอดรวม (บาท) by เลขที่บิล, count เลขที่บิล by เลขที่บิล, max วันที่',
    ],
    [
      'Name,Financial Status,Subtotal,Total,Lineitem name|#1001,paid,8,9,a|#1001,,,,b',
      'sum Total by Name, count Name by Name',
    ],
    ['เลขที่ใบเสร็จ,รายการ,จำนวนเงิน|1,a,9|1,b,', 'sum จำนวนเงิน by เลขที่ใบเสร็จ, count เลขที่ใบเสร็จ by เลขที่ใบเสร็จ'],
    [
      'orderNumber,sellerSku,orderItemId,paidPrice,status|1,a,11,4,delivered|1,a,12,5,canceled',
      'sum paidPrice by orderNumber+orderItemId, count orderNumber by orderNumber',
    ],
    [
      'หมายเลขคำสั่งซื้อ,ชื่อสินค้า,ราคา,สถานะ|1,a,4,สำเร็จ|1,b,5,ยกเลิก',
      'sum ราคา by หมายเลขคำสั่งซื้อ+ชื่อสินค้า, count หมายเลขคำสั่งซื้อ by หมายเลขคำสั่งซื้อ',
    ],
    ['Order,Item,Total|1,a,4|1,b,5', 'sum Total by Order+Item, count Order by Order'],
    ['Order,Item,Total|1,a,4|1,b,5|2,a,4|2,b,4|3,a,4|3,b,6', 'sum Total by Order+Item, count Order by Order'],
    ['Order,Item,Total|1,a,9.50|1,b,9.5|1,c,฿9.50|1,d,๙.๕๐', 'sum Total by Order, count Order by Order'],
    ['Order,Item,Total|1,a,9|1,b,9|2,a,7|2,b,7|3,a,8|3,b,6', 'sum Total, count Order by Order'],
    [
      'Order,Item,Price,Total,Status|1,a,4,9,paid|1,b,5,9,void',
      'sum Price by Order+Item, count Order by Order',
    ],
    ['Order,Item,Amount|1,a,4|1,b,4', 'sum Amount, count Order by Order'],
    ['Order,Item,Price,Qty|1,a,4,2|1,b,5,1', 'count Order by Order'],
    ['Status,Total|completed,4', 'sum Total, count Total'],
    ['Status,Total|active,4', ''],
    ['Receipt,Points|1,4', ''],
  ])('%s gives: %s', async (file, figures) => {
    expect(figuresOf(await proposed(file))).toBe(figures);
  });

  test.each([
    ['Order,Status,Total|1,paid,9|1,paid,9|2,cancelled,7', ['order_statuses', 'all_or_new']],
    ['Order,Status,Refund Status,Total|1,paid,,9|2,paid,refunded,7', ['order_statuses', 'all_or_new']],
    ['Order,Item,Amount|1,a,4|1,b,4', ['repeated_orders', 'all_or_new']],
    ['Order,Item,Total|1,a,9|1,b,9|2,a,8|2,b,6', ['repeated_orders', 'all_or_new']],
    ['Timestamp,City|2026-01-01 09:00,Nan|2026-01-02 09:00,Loei', ['newest_row']],
    ['ประทับเวลา,City|2026-01-01 09:00,Nan', ['newest_row']],
  ])('%s is asked %j, and an answer to each settles it', async (file, codes) => {
    let spec = await proposed(file);
    const { questions } = reviewed(file, spec);
    expect(questions.map(({ code }) => code)).toEqual(codes);
    for (const question of questions) spec = answered(spec, question, question.answers.slice(0, 1));
    expect(codesFor(file, spec)).toEqual([]);
  });

  test('statuses come with their counts, and several join in one condition', async () => {
    const file = 'Order,Status,Total|1,void,9|2,Paid,9|3,paid,7|4,sent,1';
    const spec = await proposed(file);
    const [question] = reviewed(file, spec).questions;
    const [paid, , sent] = question.answers;
    expect(say(paid.label, 'en')).toBe('Paid (2 rows)');
    expect(answered(spec, question, [paid, sent]).options.where).toEqual([
      { csvColumn: 'Status', in: ['Paid', 'sent'] },
    ]);
  });

  test('a row that is left out has no fault and raises no question', () => {
    const file = 'Branch,Spent|Nan,5|Loei,6|Loei,oops';
    const mappings = [{ csvColumn: 'Spent', target: 'custom.spent' }];
    expect(codesFor(file, { mappings })).toEqual(['several_rows']);
    const options = { where: [{ csvColumn: 'branch', in: ['nan'] }] };
    expect(reviewed(file, { mappings, options })).toMatchObject({
      questions: [],
      samples: [{ cells: [{ value: 5 }] }],
    });
  });

  test.each([
    ['add', 'add'],
    ['set', undefined],
  ])(
    'a job in the mode %s is repeated with its statuses and order numbers, and the mode %s',
    async (was, mode) => {
      const total = { csvColumn: 'Total', target: 'custom.spent', combine: 'sum' };
      const options = { where: [{ csvColumn: 'status', in: ['paid'] }] };
      const earlier = [
        {
          uniqueKey,
          mappings: [{ ...total, per: 'order', mode: was }],
          options,
          header: ['Phone', 'Order', 'Status', 'Total'],
        },
      ];
      const proposal = await proposed('Order,Status,Total|1,paid,9', { earlier });
      expect(proposal.mappings).toEqual([{ ...total, per: ['Order'], mode }]);
      expect(proposal.options.where).toEqual([{ csvColumn: 'Status', in: ['paid'] }]);
    },
  );

  test("a correction gets its list's value, but takes it from nobody", async () => {
    const corrected = { uniqueKey, mappings: [{ value: 'vip', target: 'custom.tags', exclusive: true }] };
    expect((await proposed('Note|x', { corrected })).mappings).toEqual([
      { value: 'vip', target: 'custom.tags' },
    ]);
  });

  test('a member number that finds nobody is a key too, also in a repeated job, unless keys are given', async () => {
    const file = 'รหัสสมาชิก,City|M001,Nan';
    const earlier = [
      {
        uniqueKey,
        mappings: [{ csvColumn: 'รหัสสมาชิก', target: 'custom.card' }],
        header: ['Phone', 'รหัสสมาชิก', 'City'],
      },
    ];
    for (const known of [{}, { earlier }])
      expect(keysOf(await proposed(file, known))).toBe('Phone=mobile_no,รหัสสมาชิก=custom.card');
    expect(keysOf(await proposed(file, { keys: [uniqueKey] }))).toBe('Phone=mobile_no');
  });
});
