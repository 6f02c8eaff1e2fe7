// A whole import without its servers: the real reader, rules and log, on friends that are held in memory.
import { crc32 } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { ErrorLogWriter, errorLogHeader } from '../../../files/error-log/write.js';
import { withFixes } from '../../../files/fixed-table.js';
import { openTable } from '../../../files/table.js';
import { Survey } from '../../../rules/columns/survey.js';
import { layoutOf, originOf, usedColumns } from '../../../rules/plan/layout.js';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { ChunkFriends } from '../../../rules/rows/chunk-friends.js';
import { FaultCounts } from '../../../rules/rows/fault-counts.js';
import { RowReader } from '../../../rules/rows/row-reader.js';
import { verdictOn } from '../../../rules/rows/verdict.js';
import { jobStats, Tally } from '../../../rules/stats.js';
import { fileOf } from '../files/support.js';

export const [ANN, BEE, STRANGER] = ['0811111111', '0822222222', '0800000000'];

const TYPES = { tier: 'string', city: 'string', total: 'number', joined: 'date', tags: 'list' };

function catalogOf(types = TYPES) {
  const attributes = Object.entries(types).map(([key, dataType]) => ({
    key,
    label: null,
    dataType,
    options: null,
  }));
  return { fields: ['email', 'mobile_no'].map((name) => ({ name, maxLength: null })), attributes };
}

export class Shop {
  /** Each friend's values by their phone: custom ones as JSON text. */
  friends;
  added = new Set();

  constructor(friends = {}) {
    this.friends = structuredClone({ [ANN]: {}, [BEE]: {}, ...friends });
  }

  /** `map` is as in cases.yaml, but a bare name is an attribute's. `order` shuffles the rows, as staging does. */
  async import(file, map, { duplicates = 'agree', language = 'en', types, order, ...options } = {}) {
    const mappings = Array.isArray(map)
      ? map
      : Object.entries(map).map(([csvColumn, given]) => {
          const { target, ...rest } = typeof given === 'string' ? { target: given } : given;
          return { csvColumn, target: target === 'email' ? target : `custom.${target}`, ...rest };
        });
    const locale = { country: 'TH', timeZone: 'Asia/Bangkok', today: '2026-12-31' };
    const plan = makePlan({ field: 'mobile_no', csvColumn: 'Phone' }, mappings, catalogOf(types), locale);
    const table = withFixes(await openTable(fileOf(file), usedColumns(plan), options), options.fixes);
    const layout = { ...layoutOf(plan, table), origin: crc32(file).toString(16).padStart(12, '0') };
    const survey = new Survey(plan, layout);
    const read = [];
    for await (const batch of table.batches) read.push(...batch);
    for (const row of read) if (!row.marks?.hidden) survey.see(row);
    const reader = new RowReader(plan, layout, JSON.parse(JSON.stringify(survey.findings())));
    const rows = read.map((row) => {
      const [keys] = row.marks?.hidden ? [] : reader.readKeys(row.cells);
      const friend = keys?.[0] in this.friends ? keys[0] : undefined;
      return { ...row, friend, outcome: friend ? 'one' : 'none', foundBy: friend ? 1 : 0 };
    });

    const cellId = (row, position) => JSON.stringify([originOf(row, layout), position]);
    const wasAdded = (row, position) => this.added.has(cellId(row, position));
    const requests = new ChunkFriends(reader, duplicates);
    for (const row of order?.(rows) ?? rows) requests.take(row, wasAdded);
    const ids = requests.close();
    const names = plan.mappings.map(({ target }) => target.name);
    const friends = ids.map((id) => ({
      id,
      container: 'object',
      values: names.map((name) => this.friends[id][name] ?? null),
    }));
    const edits = friends.flatMap((friend) => requests.decide(friend) ?? []);
    for (const { friend, values } of edits) {
      values.forEach((value, position) => {
        if (value === null) delete this.friends[friend.id][names[position]];
        else if (value !== undefined) this.friends[friend.id][names[position]] = value;
      });
    }
    const tally = new Tally();
    requests.settle(ids, { friends, edits, refused: new Map(), postponed: new Set() }, tally);
    for (const row of rows)
      for (const position of requests.addedBy(row, wasAdded)) this.added.add(cellId(row, position));

    const counts = new FaultCounts(reader, tally, { withValues: true });
    const logged = rows
      .map((row) => [row, verdictOn(reader, row, requests.get(row.friend), String)])
      .filter(([, verdict]) => verdict);
    for (const [row, verdict] of logged) counts.add(row, verdict);
    const log = errorLogHeader(layout.header) + new ErrorLogWriter(reader, language).lines(logged).join('');
    const lines = parse(log, { bom: true, columns: true });
    return {
      log,
      lines,
      reasons: Object.fromEntries(lines.map((line) => [line.import_row, line.import_reason])),
      stats: jobStats(rows.length, tally, { cancelled: false, error: null, errorLogPath: null }),
      faultyValues: counts.values,
    };
  }
}

export const csv = (...lines) => `${lines.join('\n')}\n`;
