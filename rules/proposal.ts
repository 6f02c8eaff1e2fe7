import { JobError } from '../vocabulary/faults.js';
import type { MappingInput, UniqueKeyInput } from '../vocabulary/spec.js';
import { makePlan } from './make-plan.js';
import { type Catalog, type Locale, type Plan, targetName } from './plan.js';
import { cleanText, columnName } from './text.js';

interface EarlierJob {
  uniqueKey: unknown;
  mappings: unknown;
  header: string[] | null;
}

export interface Proposal {
  uniqueKey: UniqueKeyInput | null;
  mappings: MappingInput[];
  source: 'earlier_job' | 'column_names';
}

/** In the form that `squeeze` gives. "LINE ID" is missing on purpose: that is a handle, not a user id. */
const FIELD_NAMES = new Map(
  Object.entries({
    user_id: 'lineuserid lineuid',
    mobile_no:
      'mobile mobileno mobilenumber mobilephone mobilephonenumber phone phoneno phonenumber tel telno ' +
      'telephone telephoneno telephonenumber cellphone เบอร์ เบอร์โทร เบอร์โทรศัพท์ เบอร์มือถือ เบอร์ติดต่อ ' +
      'เบอร์โทรติดต่อ เบอร์โทรศัพท์มือถือ โทร โทรศัพท์ โทรศัพท์มือถือ มือถือ หมายเลขโทรศัพท์ หมายเลขโทรศัพท์มือถือ',
    email: 'email emailaddress อีเมล อีเมล์ อีเมลล์ ที่อยู่อีเมล',
    firstname: 'firstname givenname forename ชื่อจริง',
    lastname: 'lastname surname familyname นามสกุล สกุล',
    display_name: 'displayname linedisplayname linename ชื่อที่แสดง ชื่อไลน์',
  }).map(([field, names]) => [field, names.split(' ')]),
);
/** Beside a surname these hold the first name; alone they may hold the whole name. */
const BARE_NAMES = ['name', 'ชื่อ'];
/** Often the shop's own id, so it is the key of last resort. */
const BARE_USER_IDS = ['userid', 'uid'];
/** Whether a plan is valid does not depend on its locale. */
const ANY_LOCALE: Locale = { country: 'TH', timeZone: 'UTC' };

/** Proposes a key and mappings for a file. `earlier` holds the account's past jobs, newest first. */
export function proposeMapping(header: string[], catalog: Catalog, earlier: EarlierJob[]): Proposal {
  const columns = usableColumns(header);
  const signature = signatureOf(header);
  for (const job of earlier) {
    if (job.header && signatureOf(job.header) !== signature) continue;
    const proposal = repeat(job, columns, catalog);
    if (proposal) return proposal;
  }
  return fromNames([...columns.values()], catalog);
}

/** The file's spelling of each column that a job could use: named, and only once. */
function usableColumns(header: string[]): Map<string, string> {
  const names = header.map(columnName);
  const isUsable = (name: string): boolean => name !== '' && names.indexOf(name) === names.lastIndexOf(name);
  const entries = header.map((column) => [columnName(column), cleanText(column)] as const);
  return new Map(entries.filter(([name]) => isUsable(name)));
}

function signatureOf(header: string[]): string {
  const names = header.map(columnName).filter((name) => name !== '');
  return [...new Set(names)].sort().join('\n');
}

function repeat(job: EarlierJob, columns: Map<string, string>, catalog: Catalog): Proposal | undefined {
  const plan = validPlan(job, catalog);
  if (!plan) return undefined;
  const spelling = (column: string): string => columns.get(columnName(column)) ?? '';
  const { key } = plan;
  if (![key, ...plan.mappings].every(({ column }) => spelling(column))) return undefined;
  return {
    uniqueKey: {
      field: key.target.store === 'field' ? key.target.name : targetName(key.target),
      csvColumn: spelling(key.column),
    },
    mappings: plan.mappings.map(({ column, target, mode, dateOrder, decimal }) => ({
      csvColumn: spelling(column),
      target: targetName(target),
      ...(mode !== 'set' && { mode }),
      ...(dateOrder && { dateOrder }),
      ...(decimal && { decimal }),
    })),
    source: 'earlier_job',
  };
}

function validPlan(job: EarlierJob, catalog: Catalog): Plan | undefined {
  try {
    return makePlan(job.uniqueKey, job.mappings, catalog, ANY_LOCALE);
  } catch (error) {
    if (error instanceof JobError) return undefined;
    throw error;
  }
}

function fromNames(columns: string[], catalog: Catalog): Proposal {
  const squeezed = new Map(columns.map((column) => [column, squeeze(column)]));
  const named = (names: string[]): string[] =>
    columns.filter((column) => names.includes(squeezed.get(column) ?? ''));
  const columnsOfField = (field: string): string[] =>
    named([...(FIELD_NAMES.get(field) ?? [squeeze(field)]), squeeze(`field.${field}`)]);

  const [uniqueKey = null] = [
    ...['user_id', 'mobile_no', 'email'].map((field) => ({ field, found: columnsOfField(field) })),
    { field: 'user_id', found: named(BARE_USER_IDS) },
  ].flatMap(({ field, found }) =>
    found.length === 1 ? found.map((csvColumn) => ({ field, csvColumn })) : [],
  );

  const firstNamesByContext =
    columnsOfField('lastname').length > 0 && columnsOfField('firstname').length === 0
      ? named(BARE_NAMES)
      : [];
  const candidates = [
    ...catalog.fields.map(({ name }) => ({
      target: `field.${name}`,
      found: [...columnsOfField(name), ...(name === 'firstname' ? firstNamesByContext : [])],
    })),
    ...catalog.attributes.map(({ key, label }) => ({
      target: `custom.${key}`,
      found: named([key, `custom.${key}`, label ?? ''].map(squeeze).filter(Boolean)),
    })),
  ];

  const mappings = columns.flatMap((csvColumn) => {
    const [only, rival] = candidates.filter(({ found }) => found.includes(csvColumn));
    if (!only || rival || only.found.length > 1 || csvColumn === uniqueKey?.csvColumn) return [];
    const mapping = { csvColumn, target: only.target };
    const job = { uniqueKey: { field: 'user_id', csvColumn }, mappings: [mapping], header: null };
    return validPlan(job, catalog) ? [mapping] : [];
  });
  return { uniqueKey, mappings, source: 'column_names' };
}

/** "E-mail", "first_name" and "Tel. No.:" without their punctuation. */
function squeeze(name: string): string {
  return columnName(name).replace(/[ _.:*-]/g, '');
}
