// Chooses keys by what they find. A wrong key writes a row onto a stranger, so doubt leaves a column out.

import { squeeze } from '../../../rules/columns/field-names.js';
import { namesSomeoneElse } from '../../../rules/columns/whose.js';
import { type Key, keyField } from '../../../rules/plan/plan.js';
import { STORED_ID } from '../../../rules/user-ids.js';
import { MOST_KEYS } from '../../../vocabulary/spec.js';
import { type Message, message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import { type Candidate, type CustomValues, FIELDS_BY_TRUST, type Probe } from './key-candidates.js';
import { BARE_USER_IDS } from './names.js';
import { type Sample, shareOf } from './sample.js';

export type Tried<Kind extends Probe = Probe> = Kind & {
  /** For each sampled row, the ids of the friends that this key finds. */
  friends: string[][];
};

/** A row number or a count of points may equal some friend's member number by chance. */
const SMALL_NUMBER = /^[1-9]\d{0,5}$/;

export function rowsFound({ friends }: Tried): number {
  return friends.filter((found) => found.length > 0).length;
}

/** `storedOf` has the attributes of the friends that were found. */
export function chooseKeys(
  candidates: Tried<Candidate>[],
  storedOf: Map<string, CustomValues>,
  sample: Sample,
): { keys: Key[]; reasons: Message[] } {
  const chosen: Tried<Candidate>[] = [];
  const passedOver: Message[] = [];
  // Such a column is still the customer's, so another of its kind is someone else's.
  const ofStrangers = candidates.filter(
    (tried) => tried.named && !rowsFound(tried) && variety(tried.texts) > 0,
  );
  for (const candidate of candidates.filter(rowsFound).sort(likeliestFirst)) {
    const { column } = candidate.key;
    if (chosen.length === MOST_KEYS || chosen.some(({ key }) => key.column === column)) continue;
    if (isTheCustomers(candidate, [...chosen, ...ofStrangers], storedOf)) chosen.push(candidate);
    else if (candidate.key.target.store === 'field')
      passedOver.push(message('proposed.other_people', { column: clip(column) }));
  }

  const keys =
    chosen.length > 0 ? chosen.sort((a, b) => placeOf(a) - placeOf(b)) : byNameAlone(candidates, sample);
  const reasons = keys.map((tried) =>
    message(tried.named ? 'proposed.key_by_name' : 'proposed.key_by_values', {
      column: clip(tried.key.column),
      field: clip(keyField(tried.key)),
      share: shareOf(rowsFound(tried), sample),
    }),
  );
  return { keys: keys.map(({ key }) => key), reasons: [...reasons, ...passedOver] };
}

function placeOf({ key }: Probe): number {
  const place = FIELDS_BY_TRUST.indexOf(keyField(key));
  return place < 0 ? FIELDS_BY_TRUST.length : place;
}

/** The columns whose names tell, then LINE's own ids, then the columns with the most different values. */
function likeliestFirst(a: Candidate, b: Candidate): number {
  const trust = (candidate: Candidate): number =>
    Number(candidate.named) * 2 + Number(placeOf(candidate) === 0);
  return trust(b) - trust(a) || (a.named ? 0 : variety(b.texts) - variety(a.texts));
}

function variety(texts: string[][]): number {
  return new Set(texts.filter((row) => row.length > 0).map(String)).size;
}

function isTheCustomers(
  candidate: Tried<Candidate>,
  better: Tried[],
  storedOf: Map<string, CustomValues>,
): boolean {
  const { key, named, texts } = candidate;
  if (!named && namesSomeoneElse(key.column)) return false;
  const { agree, disagree } = compare(candidate, better, storedOf);
  if (named) return disagree < 3 || disagree <= agree;
  if (disagree > agree / 10) return false;
  if (agree > 0) return true;

  // No row has both find a friend, so only the values' look is left.
  if (key.target.store === 'custom' && texts.flat().some((text) => SMALL_NUMBER.test(text))) return false;
  return better.every((other) => {
    const inBoth = (own: string[][], rest: string[][]): string[][] =>
      own.filter((_, row) => rest[row]?.length);
    const isShared = variety(inBoth(texts, other.texts)) < variety(inBoth(other.texts, texts)) * 0.8;
    return keyField(other.key) !== keyField(key) && !isShared;
  });
}

/** In how many rows the candidate finds the better keys' friend, and in how many it means someone else. */
function compare(
  { key, texts, friends }: Tried,
  better: Tried[],
  storedOf: Map<string, CustomValues>,
): { agree: number; disagree: number } {
  const storesOne = (id: string): boolean =>
    key.target.store === 'custom' && Boolean(storedOf.get(id)?.[key.target.name]);
  const counts = { agree: 0, disagree: 0 };
  for (const [row, found] of friends.entries()) {
    const known = better.flatMap((other) => other.friends[row] ?? []);
    if (known.length === 0 || texts[row]?.length === 0) continue;
    if (found.some((id) => known.includes(id))) counts.agree++;
    else if (found.length > 0 || known.every(storesOne)) counts.disagree++;
  }
  return counts;
}

/** No column finds a friend in the sample, though one may further down. */
function byNameAlone(candidates: Tried<Candidate>[], { header }: Sample): Tried<Candidate>[] {
  const own = candidates.filter(({ key }) => !namesSomeoneElse(key.column));
  const groups = [
    own.filter(({ texts }) => texts.flat().some((text) => STORED_ID.test(text))),
    ...FIELDS_BY_TRUST.map((field) => own.filter(({ key, named }) => named && keyField(key) === field)),
    header
      .filter((column) => BARE_USER_IDS.includes(squeeze(column)))
      .map((column): Tried<Candidate> => {
        const key = { column, target: { store: 'field', name: 'user_id' }, kind: 'exact' } as const;
        return { key, named: true, texts: [], friends: [] };
      }),
  ];
  return groups.find((group) => group.length === 1) ?? [];
}
