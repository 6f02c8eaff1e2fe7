import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layoutOf } from '../../../rules/plan/layout.js';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { ChunkFriends } from '../../../rules/rows/chunk-friends.js';
import { RowReader } from '../../../rules/rows/row-reader.js';
import { verdictOn } from '../../../rules/rows/verdict.js';
import { catalogWithTags, TH } from '../rules/support.js';

const cells = fc.tuple(
  fc.constantFrom('', 'a', 'a', 'b', 'c'),
  fc.constantFrom('', '1', '2', '2', 'x'),
  fc.constantFrom('', 'p', 'q;p'),
);
const scenario = fc.record({
  rows: fc.array(fc.tuple(cells, fc.nat()), { minLength: 1, maxLength: 7 }),
  combine: fc.constantFrom(undefined, 'first', 'last', 'min', 'max', 'sum', 'count'),
  onInvalid: fc.constantFrom(undefined, 'skip_cell'),
  duplicates: fc.constantFrom('agree', 'merge', 'reject'),
});

test("neither a friend's values nor the rows' verdicts depend on the order in which staging hands the rows over", () => {
  const check = ({ rows, duplicates, ...total }) => {
    const header = ['Phone', 'tier', 'total', 'tags'];
    const mappings = header
      .slice(1)
      .map((name) => ({ csvColumn: name, target: `custom.${name}`, ...(name === 'total' && total) }));
    const plan = makePlan({ field: 'mobile_no', csvColumn: 'Phone' }, mappings, catalogWithTags, TH);
    const reader = new RowReader(plan, layoutOf(plan, { header, indexes: [0, 1, 2, 3] }), {
      padding: 0,
      evidence: [],
    });
    const matched = rows.map(([cells, place], at) => ({
      number: at + 2,
      cells: ['', ...cells],
      outcome: 'one',
      friend: '1',
      foundBy: 1,
      place,
    }));
    const outcomeOf = (handed) => {
      const friends = new ChunkFriends(reader, duplicates);
      for (const row of handed) friends.take(row);
      const edits = friends.close().map((id) => friends.decide({ id, container: 'object', values: [] }));
      return [edits, matched.map((row) => verdictOn(reader, row, friends.get('1'), String))];
    };
    expect(outcomeOf(matched.toSorted((a, b) => a.place - b.place))).toEqual(outcomeOf(matched));
  };
  fc.assert(fc.property(scenario, check), { seed: 3, numRuns: 300 });
});
