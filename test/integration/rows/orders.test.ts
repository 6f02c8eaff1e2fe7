import { describe, expect, test } from 'vitest';
import { purgeExpired } from '../../../activities/upkeep/purge-expired.js';
import { historyOf } from '../../../features/people/operations/history.js';
import { ANN, BEE, csv, STRANGER, useShops } from '../../support/shop.js';

const openShop = useShops();
const where = [{ csvColumn: 'Status', in: ['completed'] }];
const orders = (...rows) => csv('Order,Status,Phone,Total', ...rows);
const total = (mapping) => ({ Total: { target: 'total', ...mapping } });
const ADD = total({ mode: 'add', per: 'Order' });
const SET = total({ combine: 'sum', per: 'Order' });

describe('where', () => {
  test('leaves a row out unchecked and unlogged, whoever it means', async () => {
    const shop = await openShop({ twin: { mobile_no: BEE, email: 'twin@example.com' } });
    const file = csv(
      'Branch,Phone,Email,Total',
      `a,${ANN},,oops`,
      `B ,${ANN},,5`,
      `,${STRANGER},,1`,
      'a,x,,1',
      `a,${BEE},,1`,
      'b,,twin@example.com,7',
    );
    const key = [
      ['Phone', 'mobile_no'],
      ['Email', 'email'],
    ];
    const job = await shop.import(file, total({ combine: 'sum' }), {
      key,
      where: [{ csvColumn: 'branch', in: ['b'] }],
    });
    expect(job).toMatchObject({
      status: 'success',
      log: '',
      stats: { total: 6, processed: 6, updated: 2, filtered: 4 },
    });
    expect(await shop.friends()).toMatchObject({ [ANN]: { total: 5 }, twin: { total: 7 } });
  });

  test('cannot judge a row whose cells have shifted', async () => {
    const job = await (await openShop()).import(
      orders(`1,x,completed,${ANN},5`, `2,completed,${BEE},5`),
      ADD,
      { where },
    );
    expect(job.reasons).toEqual({ 2: 'malformed_row' });
  });

  test('needs its column', async () => {
    const job = await (await openShop()).import(csv('Phone,Total', `${ANN},5`), total({}), { where });
    expect(job.error).toBe('missing_column');
  });
});

describe('per', () => {
  test.each([
    [[`#0012,completed,${ANN},5`, `12,completed,${ANN},5.0`], { total: 5 }, {}],
    [[`1,completed,${ANN},5`, `1,completed,${ANN},6`], {}, { 2: 'conflicting_rows', 3: 'conflicting_rows' }],
    [[`,completed,${ANN},5`, `1,completed,${ANN},6`], {}, { 2: 'missing_id', 3: 'other_row_skipped' }],
    [[`,completed,${ANN},`, `1,completed,${ANN},6`], { total: 6 }, {}],
    [[`1.23457E+15,completed,${ANN},5`], {}, { 2: 'damaged_number' }],
    [[`1,completed,${ANN},5`, `1,,${ANN},`], { total: 5 }, {}],
  ])('%j gives %j, and skips %j', async (rows, stored, skipped) => {
    const shop = await openShop();
    expect((await shop.import(orders(...rows), ADD, { where })).reasons).toEqual(skipped);
    expect(await shop.friend(ANN)).toEqual(stored);
  });

  test("items' prices are told to add the item's column", async () => {
    const { lines } = await (await openShop()).import(
      orders(`1,completed,${ANN},5`, `1,completed,${ANN},6`),
      ADD,
    );
    expect(lines[0].import_message).toContain('["Order", "Item"]');
  });

  test('a check counts the orders and remembers none, and a blank amount changes nothing', async () => {
    const shop = await openShop();
    await shop.import(
      orders(
        `1,completed,${ANN},1`,
        `2,completed,${ANN},20`,
        `3,completed,${ANN},300`,
        `5,completed,${ANN},4`,
      ),
      ADD,
      { where },
    );
    const next = orders(
      `1,completed,${ANN},1`,
      `2,completed,${ANN},30`,
      `3,void,${ANN},`,
      `4,completed,${ANN},4000`,
      `5,completed,${ANN},`,
      `9,void,${BEE},1`,
    );
    const counts = { orders: { new: 1, countedBefore: 1, changed: 1, takenBack: 1 }, filtered: 2 };
    expect((await shop.check(next, ADD, { where })).stats).toMatchObject({
      ...counts,
      changes: [{ from: 325, to: 4035 }],
    });
    expect((await shop.import(next, ADD, { where })).stats).toMatchObject(counts);
    expect(await shop.friends()).toEqual({ [ANN]: { total: 4035 }, [BEE]: {} });
  });

  test("only a status takes an order back, and not another branch's", async () => {
    const shop = await openShop();
    const file = (...rows) => csv('Order,Status,Branch,Phone,Total', ...rows);
    const options = { where: [...where, { csvColumn: 'Branch', in: ['Nan'] }] };
    await shop.import(file(`1,completed,Nan,${ANN},5`, `2,completed,Nan,${ANN},60`), ADD, options);
    await shop.import(file(`1,completed,Tak,${ANN},5`, `2,void,Tak,${ANN},60`), ADD, options);
    expect(await shop.friend(ANN)).toEqual({ total: 65 });
  });

  test('in set, the file replaces the total and what is remembered', async () => {
    const shop = await openShop({ [STRANGER]: {} });
    await shop.import(orders(`1,completed,${ANN},5`, `2,completed,${ANN},60`, `3,completed,${BEE},7`), ADD, {
      where,
    });
    await shop.import(orders(`2,completed,${ANN},60`, `3,void,${BEE},7`, `4,void,${STRANGER},7`), SET, {
      where,
    });
    expect(await shop.friends()).toEqual({ [ANN]: { total: 60 }, [BEE]: { total: 0 }, [STRANGER]: {} });
    await shop.import(orders(`1,completed,${ANN},5`, `2,completed,${ANN},60`, `3,void,${BEE},7`), ADD, {
      where,
    });
    expect(await shop.friends()).toMatchObject({ [ANN]: { total: 65 }, [BEE]: { total: 0 } });
  });

  test('undoing a refund and a purchase that cancelled out leaves no empty attributes behind', async () => {
    const shop = await openShop();
    await shop.site.sql('update line_user set custom_attribute = null where line_oa_id = $1', [
      shop.account.id,
    ]);
    const first = await shop.import(orders(`1,completed,${ANN},10`), ADD, { where });
    const second = await shop.import(orders(`1,refunded,${ANN},10`, `2,completed,${ANN},10`), ADD, { where });
    await shop.undo(first);
    await shop.undo(second);
    const text = 'select custom_attribute from line_user where line_oa_id = $1 and mobile_no = $2';
    expect(await shop.site.sql(text, [shop.account.id, ANN])).toEqual([{ custom_attribute: null }]);
  });

  test("an undo takes back only what the job's orders still give", async () => {
    const shop = await openShop();
    const first = await shop.import(
      orders(`1,completed,${ANN},100`, `2,completed,${ANN},200`, `3,completed,${ANN},7`),
      ADD,
      { where },
    );
    const second = await shop.import(orders(`1,completed,${ANN},120`, `2,refunded,${ANN},200`), ADD, {
      where,
    });
    await shop.edit(ANN, { total: 1127 });
    await shop.undo(first);
    expect(await shop.friend(ANN)).toEqual({ total: 1120 });
    await shop.undo(second);
    expect(await shop.friend(ANN)).toEqual({ total: 1000 });
  });

  test('history names the orders, the purge keeps only what they give now, and forgetting takes that', async () => {
    const shop = await openShop();
    const { site, services, account } = shop;
    const remembered = () =>
      site.sql('select id, amount::integer from friendmap.memory where friend_id = any($1) order by id', [
        account.friendIds,
      ]);
    await shop.import(
      orders(`1,completed,${ANN},100`, `2,completed,${ANN},200`, `7,completed,${BEE},1`),
      ADD,
      { where },
    );
    await shop.import(orders(`1,completed,${ANN},120`, `2,refunded,${ANN},200`), ADD, { where });
    const who = { keys: [{ field: 'mobile_no', value: ANN }] };
    expect((await historyOf(services, account.id, who)).items[0].orders).toEqual([
      { id: '1', from: 100, to: 120 },
      { id: '2', from: 200, to: 0 },
    ]);

    await site.sql(
      `update friendmap.run set finished_at = now() - interval '31 days' where account_id = $1`,
      [account.id],
    );
    await purgeExpired(services);
    expect(await remembered()).toEqual([
      { id: '1', amount: 120 },
      { id: '7', amount: 1 },
    ]);
    await shop.import(orders(`1,completed,${ANN},120`), ADD, { where });
    expect(await shop.friend(ANN)).toEqual({ total: 120 });
    await shop.forget(who);
    expect(await remembered()).toEqual([{ id: '7', amount: 1 }]);
  });
});

describe('unclear_orders', () => {
  const SUM = total({ combine: 'sum' });
  const twice = (name, id = '7') => csv(`${name},Phone,Total`, `${id},${ANN},5`, `${id},${ANN},5`);

  test.each([
    ['repeated', twice('เลขที่ใบเสร็จ'), SUM],
    ['repeated', twice('Name', '#1001'), total({ mode: 'add' })],
    [undefined, twice('Order'), total({ combine: 'sum', per: [] })],
    [undefined, twice('Order'), total({ combine: 'max' })],
    [undefined, twice('Order', '-'), SUM],
    [
      undefined,
      csv('Order,Phone,Total', `7,${ANN},5`, `7,${BEE},5`, `8,${STRANGER},5`, `8,${STRANGER},5`),
      SUM,
    ],
    ['cancelled', csv('สถานะ,Phone,Total', `ยกเลิกแล้ว,${ANN},5`), SUM],
    ['cancelled', orders(`1,Refunded,${ANN},5`), ADD],
    [undefined, orders(`1,Refunded,${ANN},5`), total({ mode: 'add', per: [] })],
    [undefined, csv('Member status,Phone,Total', `cancelled,${ANN},5`), SUM],
  ])('is %s for %j with %j', async (variant, file, map) => {
    const shop = await openShop();
    const { fault } = await shop.import(file, map);
    expect(fault?.code).toBe(variant && `unclear_orders.${variant}`);
    expect('total' in (await shop.friend(ANN))).toBe(!variant);
  });

  test('add follows only a job that counted by the same columns, until it is undone or all is set anew', async () => {
    const shop = await openShop();
    const file = orders(`1,completed,${ANN},5`);
    const codeOf = async (map, options) => (await shop.import(file, map, options)).fault?.code;
    const blind = await shop.import(file, SUM);
    expect(await codeOf(ADD)).toBe('unclear_orders.without_ids');
    await shop.undo(blind);
    expect(await codeOf(ADD)).toBeUndefined();
    const byTwo = { per: ['Order', 'Status'] };
    expect(await codeOf(total({ mode: 'add', ...byTwo }))).toBe('unclear_orders.other_ids');
    await shop.import(file, total({ combine: 'sum', ...byTwo }));
    expect(await codeOf(total({ mode: 'add', ...byTwo }))).toBeUndefined();
    expect(await shop.friend(ANN)).toEqual({ total: 5 });
    expect(await codeOf(ADD, { again: true })).toBeUndefined();
    expect(await codeOf(ADD)).toBeUndefined();
    expect(await shop.friend(ANN)).toEqual({ total: 10 });
  });
});
