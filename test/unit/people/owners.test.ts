import { expect, test } from 'vitest';
import { Finder } from '../../../features/people/rules/finder.js';
import { ownerOf } from '../../../features/people/rules/row-owner.js';
import { createColumnFinder } from '../../../rules/people/columns.js';
import { KeyReader, keyOf } from '../../../rules/people/keys.js';

const [OWN, FAMILY, OTHER] = ['0812345678', '0822212345', '0833312345'];
const plan = {
  key: { ...keyOf('mobile_no'), column: 'Phone' },
  also: [{ ...keyOf('custom.member'), column: 'Member' }],
  mappings: [],
};
const columns = createColumnFinder({ own: [plan], customKeys: ['custom.member'] })([
  'Phone',
  'Member',
  'อีเมล',
  'Note',
]);
const keys = [
  { field: 'mobile_no', text: OWN },
  { field: 'mobile_no', text: FAMILY, shared: 'family' },
  { field: 'email', text: 'ann@example.com' },
  { field: 'custom.member', text: '17' },
];
const finder = new Finder({ keys, names: ['Ann'] }, new KeyReader({ country: 'TH' }));

test.each([
  ['their phone', `${OWN},,,`, 'invalid_date', 'theirs'],
  ['their member number, with a phone that is new', `${OTHER},17,,`, 'invalid_date', 'theirs'],
  ["their email, with a phone that is nobody's", `${OTHER},,ann@example.com,`, 'no_match', 'theirs'],
  ['their email, and no other key', ',,ann@example.com,', 'missing_key', 'theirs'],
  ['their phone, in a shifted row', `Ann,x,,${OWN}`, 'malformed_row', 'theirs'],
  ["the family's phone, with their name", `${FAMILY},,,Ann Lee`, 'ambiguous_match', 'theirs'],
  ["the family's phone alone", `${FAMILY},,,`, 'ambiguous_match', 'shared'],
  ["the family's phone, with another email", `${FAMILY},,bo@example.com,`, 'ambiguous_match', 'other'],
  ["their phone, with a relative's member number", `${OWN},18,,`, 'conflicting_keys', 'other'],
  ["their email in another friend's row", `${OTHER},,ann@example.com,`, 'invalid_date', 'other'],
  ["their phone as a stranger's referrer", `${OTHER},,,${OWN}`, 'no_match', 'other'],
  ['their phone as the referrer of someone without keys', `,,,${OWN}`, 'missing_key', 'other'],
  ["their phone as the referrer in a stranger's shifted row", `${OTHER},,,${OWN}`, 'malformed_row', 'other'],
  ['a price that equals their member number', `${OTHER},,,17`, 'no_match', 'other'],
])('%s', (_, line, reason, owner) => {
  expect(ownerOf(finder, { cells: line.split(','), columns, reason })).toBe(owner);
});
