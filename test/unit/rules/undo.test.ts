import Big from 'big.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { undoFor } from '../../../features/undo/rules/undo-chain.js';
import { changeOf, indexesIn } from '../../../rules/changes/friend-change.js';
import { applyTo } from '../../../rules/changes/stored-values.js';
import { Fault } from '../../../vocabulary/faults.js';

const KINDS = { name: 'text', tier: 'text', points: 'number', tags: 'list' };
const mapping = (name, mode) => ({
  target: { store: name === 'name' ? 'field' : 'custom', name },
  kind: KINDS[name],
  mode,
});

/** One friend and the imports' records, as Postgres would hold them. `values` are by target, as stored. */
class Shop {
  runs = new Map();
  owed = [];

  constructor(values = {}, empty = null) {
    this.values = { ...values };
    this.container = this.hasAttributes() ? 'object' : empty;
  }

  hasAttributes() {
    return Object.keys(this.values).some((name) => name !== 'name');
  }

  read(mappings) {
    const values = mappings.map(({ target }) => this.values[target.name] ?? null);
    return { id: '1', container: this.container, values };
  }

  write(mappings, { values, whenEmpty = 'object' }) {
    values.forEach((value, index) => {
      const { name, store } = mappings[index].target;
      if (value === undefined) return;
      if (value === null) delete this.values[name];
      else this.values[name] = value;
      if (store === 'custom') this.container = this.hasAttributes() ? 'object' : whenEmpty;
    });
  }

  edit(name, value) {
    this.write([mapping(name, 'set')], { values: [value] });
  }

  /** `cells` are [target, mode, value]. A job that is given again gets another run. */
  import(job, ...cells) {
    const mappings = cells.map(([name, mode]) => mapping(name, mode));
    const friend = this.read(mappings);
    const values = cells.map(([, , asked], index) => applyTo(mappings[index], friend.values[index], asked));
    if (values.some((to) => to instanceof Fault) || values.every((to) => to === undefined)) return false;
    const runId = this.runs.size + 1;
    this.runs.set(runId, { job, mappings });
    this.owed.push({ ...changeOf({ friend, values }), runId });
    this.write(mappings, { values });
    return true;
  }

  undo(job) {
    const mappings = Object.keys(KINDS).map((name) => mapping(name, 'set'));
    const imports = new Map(
      [...this.runs].map(([id, run]) => [
        id,
        {
          mappings: run.mappings,
          indexes: indexesIn(run.mappings, mappings),
          isBeingUndone: run.job === job,
        },
      ]),
    );
    const decide = () => undoFor(mappings, imports, this.read(mappings), this.owed);
    const { edit, restored, kept, corrected } = decide();
    expect(decide()).toEqual({ edit, restored, kept, corrected, memory: [] });
    if (edit) this.write(mappings, edit);
    this.owed = this.owed
      .filter(({ runId }) => !imports.get(runId).isBeingUndone)
      .map((change) => corrected.find(({ runId }) => runId === change.runId) ?? change);
    return restored;
  }
}

// A step is an import as [mode, value], an edit in the CMS as text, or the undo of the nth import with what it leaves.
const undo = (job, leaves) => ({ job, leaves });
test.each([
  ['an edit stays', 'tier', '"x"', [['set', 'a'], '"mine"', undo(1, '"mine"')]],
  [
    'a later import inherits the old value',
    'tier',
    '"x"',
    [['set', 'a'], ['set', 'b'], undo(1, '"b"'), undo(2, '"x"')],
  ],
  [
    'but not across an edit',
    'tier',
    '"x"',
    [['set', 'a'], '"mine"', ['set', 'b'], undo(1, '"b"'), undo(2, '"mine"')],
  ],
  [
    'a later import that came back to the value keeps it',
    'tier',
    '"x"',
    [['set', 'a'], ['set', 'b'], ['set', 'a'], undo(1, '"a"')],
  ],
  [
    'a sum is exact',
    'points',
    '0.1',
    [['add', 0.2], '12345678901234567890.35', undo(1, '12345678901234567890.15')],
  ],
  [
    'additions come off one by one',
    'points',
    undefined,
    [['add', 5], ['add', 3], undo(1, '3'), undo(2, undefined)],
  ],
  [
    'also where they cancel out',
    'points',
    undefined,
    [['add', 5], ['add', 3], ['add', -3], undo(1, '0'), undo(2, '-3'), undo(3, undefined)],
  ],
  [
    'an overwrite has its old value corrected',
    'points',
    '10',
    [['add', 5], '16', ['set', 100], undo(1, '100'), undo(2, '11')],
  ],
  [
    'an overwrite that stays hides an addition',
    'points',
    '10',
    [['add', 5], ['set', 100], '101', undo(2, '101'), undo(1, '101')],
  ],
  [
    'an addition inherits from an overwrite',
    'points',
    '7',
    [['set', 100], ['add', 3], undo(1, '103'), undo(2, '7')],
  ],
  [
    'and still subtracts only its own',
    'points',
    '7',
    [['set', 100], ['add', 3], undo(1, '103'), '110', undo(2, '107')],
  ],
  ['a cleared number stays cleared', 'points', '10', [['add', 5], null, undo(1, undefined)]],
  ['a number that became text stays', 'points', '10', [['add', 5], '"many"', undo(1, '"many"')]],
  [
    'only the added items go',
    'tags',
    '["a"]',
    [['add', ['a', 'b']], '["a", "b", "c"]', undo(1, '["a","c"]')],
  ],
  [
    'only the removed items return',
    'tags',
    '["a","b"]',
    [['remove', ['b', 'z']], '["c"]', undo(1, '["c","b"]')],
  ],
  [
    'a list that was set is taken back by its items',
    'tags',
    '["a"]',
    [['set', ['b']], '["b","c"]', undo(1, '["c","a"]')],
  ],
  [
    'an item that was added again stays',
    'tags',
    undefined,
    [['add', ['a']], ['remove', ['a']], ['add', ['a']], undo(1, '["a"]')],
  ],
  [
    'a later set keeps its items',
    'tags',
    undefined,
    [['add', ['a']], ['set', ['a', 'b']], undo(1, '["a","b"]'), undo(2, undefined)],
  ],
  ['a list of nothing else goes', 'tags', undefined, [['add', ['a', 'b']], '["b"]', undo(1, undefined)]],
])('%s', (_, name, first, steps) => {
  const shop = new Shop(first ? { [name]: first } : {});
  let jobs = 0;
  for (const step of steps) {
    if (Array.isArray(step)) expect(shop.import(++jobs, [name, ...step])).toBe(true);
    else if (!step?.job) shop.edit(name, step);
    else {
      shop.undo(step.job);
      expect(shop.values[name]).toBe(step.leaves);
    }
  }
});

describe('in any order', () => {
  const JOBS = [1, 2, 3, 4, 5, 6];
  const RUNS = { seed: 13, numRuns: 3000 };
  const overwriting = (name, value) =>
    fc.oneof(
      fc.tuple(fc.constant(name), fc.constantFrom('set', 'fill', 'replace'), value),
      fc.constant([name, 'replace', null]),
    );
  const text = fc.constantFrom('a', 'b', 'c');
  const items = fc.shuffledSubarray(['a', 'b', 'c'], { minLength: 1 });
  const importOf = (amount) =>
    fc.record({
      job: fc.constantFrom(...JOBS),
      cells: fc.uniqueArray(
        fc.oneof(
          overwriting('name', text),
          overwriting('tier', text),
          overwriting('points', amount),
          overwriting('tags', items),
          fc.tuple(fc.constant('points'), fc.constant('add'), amount),
          fc.tuple(fc.constant('tags'), fc.constantFrom('add', 'remove'), items),
        ),
        { minLength: 1, selector: ([name]) => name },
      ),
    });
  const order = fc.shuffledSubarray(JOBS, { minLength: JOBS.length });
  const steps = (...kinds) => fc.array(fc.oneof(...kinds), { maxLength: 12, size: 'max' });
  const firstValues = (choices) =>
    fc.record(
      Object.fromEntries(Object.entries(choices).map(([name, some]) => [name, fc.constantFrom(...some)])),
      { requiredKeys: [], noNullPrototype: true },
    );

  test('undoing all jobs gives the very first values, also with imports between the undos', () => {
    const first = firstValues({
      name: ['', 'a'],
      tier: ['null', '""', '"a"', '7'],
      points: ['null', '0', '1.50', '"many"'],
      tags: ['null', '[]', '["b", "a", "b"]', '"a"'],
    });
    const imported = importOf(fc.constantFrom(-1, 0, 1, 0.1, 1.5));
    const anyStep = steps(imported, imported, fc.record({ job: fc.constantFrom(...JOBS) }));
    const property = fc.property(
      fc.oneof(first, fc.constant({})),
      fc.constantFrom(null, 'null', 'object'),
      anyStep,
      order,
      (values, empty, script, jobs) => {
        const shop = new Shop(values, empty);
        const { container } = shop;
        for (const { job, cells } of script) cells ? shop.import(job, ...cells) : shop.undo(job);
        for (const job of jobs) shop.undo(job);
        // An import that gives 1.5 for 1.50 has changed nothing.
        const plain = ({ points, tags, ...rest }) => [
          rest,
          points && JSON.parse(points),
          tags && JSON.parse(tags),
        ];
        expect([plain(shop.values), shop.container]).toEqual([plain(values), container]);
      },
    );
    fc.assert(property, RUNS);
  });

  test('with edits between the imports, undoing all jobs leaves what the edits did', () => {
    const first = firstValues({ name: ['a'], tier: ['"a"'], points: ['10'], tags: ['["b","a"]'] });
    const edited = fc.record({ edits: fc.constantFrom(...Object.keys(KINDS)) });
    const property = fc.property(
      first,
      steps(importOf(fc.constant(1)), edited),
      order,
      (values, script, jobs) => {
        const shop = new Shop(values);
        const model = { ...values, tags: new Set(JSON.parse(values.tags ?? '[]')) };
        const points = () => Big(shop.values.points ?? 0);
        // The stored number without the additions since it was last overwritten.
        let base = points();

        script.forEach(({ edits, job, cells }, step) => {
          // No two sums of these are equal, so that no value is taken for another by chance.
          const amount = Big(3)
            .pow(step + 3)
            .div(10);
          const before = shop.values.points;
          if (cells) {
            shop.import(
              job,
              ...cells.map(([name, mode, value]) => [name, mode, value === 1 ? amount : value]),
            );
            const adds = cells.some(([name, mode]) => name === 'points' && mode === 'add');
            if (!adds && shop.values.points !== before) base = points();
          } else if (edits === 'points') {
            shop.edit('points', points().plus(amount).toFixed());
            base = base.plus(amount);
            model.points = base.toFixed();
          } else if (edits === 'tags') {
            shop.edit('tags', JSON.stringify([...JSON.parse(shop.values.tags ?? '[]'), `mine ${step}`]));
            model.tags.add(`mine ${step}`);
          } else {
            model[edits] = `"mine ${step}"`;
            shop.edit(edits, model[edits]);
          }
        });
        for (const job of jobs) shop.undo(job);
        expect({ ...shop.values, tags: new Set(JSON.parse(shop.values.tags ?? '[]')) }).toEqual(model);
      },
    );
    fc.assert(property, RUNS);
  });
});
