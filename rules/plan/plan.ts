import type { CountryCode } from 'libphonenumber-js';
import type { MappingOptions, TargetKind } from '../../vocabulary/spec.js';

export interface Locale {
  country: CountryCode;
  timeZone: string;
  /** The day on which the job began, as `2024-03-15`. Two-digit years are counted from it. */
  today: string;
}

/** What a cell is read as. A list's items are texts. */
export type Value = string | number | boolean | string[];

export interface Target {
  store: 'field' | 'custom';
  name: string;
}

export interface Key {
  column: string;
  target: Target;
  kind: 'phone' | 'email' | 'exact';
}

export interface Mapping extends MappingOptions {
  /** Empty if every row counts. */
  per?: string[];
  /** The stored value takes part in its `min` or `max`. */
  keepsBest?: true;
  /** Empty if the mapping has a `value`. */
  column: string;
  /** For every matched row, already checked. Null clears. */
  value?: Value | null;
  target: Target;
  kind: TargetKind;
  mode: NonNullable<MappingOptions['mode']>;
  /** The job gave no mode, so `mode` is the default. */
  modeIsDefault?: true;
  /** In characters, as Postgres counts them. */
  maxLength?: number;
  /** Those of a select or a list. */
  options?: string[];
}

/** A job's keys and mappings, checked against its account. Stored as JSON with the run. */
export interface Plan {
  key: Key;
  also?: Key[];
  mappings: Mapping[];
  locale: Locale;
}

export interface Attribute {
  key: string;
  label: string | null;
  dataType: string;
  options: unknown;
}

/** What an account's jobs may write. */
export interface Catalog {
  fields: { name: string; maxLength: number | null }[];
  attributes: Attribute[];
}

export function keysOf({ key, also = [] }: Plan): Key[] {
  return [key, ...also];
}

export function targetName(target: Target): string {
  return `${target.store}.${target.name}`;
}

export function addsNumbers({ kind, mode }: Mapping): boolean {
  return kind === 'number' && mode === 'add';
}

/** Whether it sums, counts or adds a number, so that a row too many or too few gives a wrong value. */
export function counts(mapping: Mapping): boolean {
  return addsNumbers(mapping) || mapping.combine === 'sum' || mapping.combine === 'count';
}

export function countsById({ per }: Mapping): boolean {
  return per !== undefined && per.length > 0;
}

/** Then only the file and its rows can tell whether a number has been added before. */
export function addsWithoutIds(mapping: Mapping): boolean {
  return addsNumbers(mapping) && !countsById(mapping);
}

export function remembers(mapping: Mapping): boolean {
  return countsById(mapping) || mapping.asOf === true;
}

/** Whether a friend's value needs all of their rows. */
export function combinesRows({ mappings }: Plan): boolean {
  return mappings.some((mapping) => mapping.combine || remembers(mapping));
}

export function isExclusive({ mappings }: Plan): boolean {
  return mappings.some(({ exclusive }) => exclusive);
}

/** A key's target as `unique_key` names it. */
export function keyField({ target }: Key): string {
  return target.store === 'field' ? target.name : targetName(target);
}

export function addedTargets({ mappings }: Plan): string[] {
  return mappings.filter(addsWithoutIds).map(({ target }) => targetName(target));
}
