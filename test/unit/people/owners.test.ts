import { expect, test } from 'vitest';
import { Columns } from '../../../features/people/rules/columns.js';
import { KeyReader, keyOf, nameOf } from '../../../features/people/rules/keys.js';
import { Person } from '../../../features/people/rules/person.js';
import { findInRow, ownerOf } from '../../../features/people/rules/row-hit.js';
import { RowHits } from '../../../features/people/rules/row-hits.js';

const [OWN, FRIENDS, NOBODYS] = ['0812345678', '0822212345', '0833312345'];
const HEADER = ['Phone', 'Member', 'Email', 'Note'];
const plan = {
  key: { ...keyOf('mobile_no'), column: 'Phone' },
  also: [{ ...keyOf('custom.member'), column: 'Member' }],
  mappings: [{ column: 'Email', target: { store: 'field', name: 'email' } }],
};

function setUp(header = HEADER) {
  const person = new Person(new KeyReader({ country: 'TH', timeZone: 'Asia/Bangkok' }));
  const keys = { mobile_no: OWN, email: 'ann@example.com', 'custom.member': '17' };
  person.learn(
    Object.entries(keys).map(([field, text]) => ({ field, text })),
    'stored',
  );
  person.add({ names: ['Ann'] });
  person.othersKeys.add(nameOf({ field: 'mobile_no', text: FRIENDS }));
  const columns = new Columns([{ plan, byLetter: false }], [], Object.keys(keys));
  columns.offer(header);
  return { person, see: (line) => findInRow(person, line.split(','), columns) };
}

test.each([
  ['their phone', `${OWN},,,`, 'theirs'],
  ['their member number, with a phone that is new', `${NOBODYS},17,,`, 'theirs'],
  ['their email, with a phone that is new', `${NOBODYS},,ann@example.com,`, 'theirs'],
  ['their phone in the wrong column', `,,,${OWN}`, 'theirs'],
  ["their phone, with a relative's member number", `${OWN},18,,`, 'mention'],
  ["their email in another friend's row", `${FRIENDS},,ann@example.com,`, 'mention'],
  ["their phone as a stranger's referrer", `${NOBODYS},,,${OWN}`, 'mention'],
  ["their email as a stranger's referrer", `${NOBODYS},,bo@example.com,ann@example.com`, 'mention'],
  ["their name and email in a stranger's note", `${NOBODYS},,,ask Ann at ann@example.com`, 'mention'],
  ['a price that equals their member number', `${NOBODYS},,,17`, undefined],
])('%s', (_, line, owner) => {
  const { person, see } = setUp();
  const sighting = see(line);
  expect(sighting && ownerOf(person, sighting)).toBe(owner);
});

test.each([
  ['a second email in their row', HEADER, `${OWN},,work@example.com,`, ['work@example.com']],
  [
    'the only email of their row, in an unknown table',
    ['a', 'b'],
    `${OWN},work@example.com`,
    ['work@example.com'],
  ],
  ['nothing from a row with two phones, in an unknown table', ['a'], `${NOBODYS},bo@example.com,${OWN}`, []],
  ['nothing from a note that names them', HEADER, `,,bo@example.com,sent by ${OWN}`, []],
])('learns %s', (_, header, line, learnt) => {
  const { person, see } = setUp(header);
  const sightings = new RowHits(person);
  sightings.add(see(line));
  sightings.learnKeys();
  expect(person.traces.filter(({ source }) => source === 'learnt').map(({ text }) => text)).toEqual(learnt);
});
