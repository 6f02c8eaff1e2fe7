// Who is to be forgotten: a friend, some keys, or both. Nothing is ever added to that.

import type { KeyValue } from '../../../rules/people/keys.js';

/** A key that more people than this have besides is a placeholder. Up to it, they may be a family. */
export const LARGEST_FAMILY = 3;

export interface PersonKey extends KeyValue {
  /** The request gave it. Otherwise the friend has it. */
  isAsked: boolean;
  shared?: 'family' | 'placeholder';
}

/** Plain JSON. */
export interface Person {
  friend?: string;
  keys: PersonKey[];
  /** The friend's own, which tell their rows from a relative's with the same phone. */
  names: string[];
}

export function sharedWith(others: number): PersonKey['shared'] {
  if (others === 0) return undefined;
  return others > LARGEST_FAMILY ? 'placeholder' : 'family';
}

/** Whether a row that has only this key is the person's. */
export function standsAlone({ shared, isAsked }: PersonKey): boolean {
  return !shared || isAsked;
}

/** Whether a file that has this key holds the person. A family's phone is theirs too, but a placeholder is nobody's. */
export function isPersonal(key: PersonKey): boolean {
  return standsAlone(key) || key.shared === 'family';
}
