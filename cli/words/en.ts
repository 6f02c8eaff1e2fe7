import type { Reason } from '../../vocabulary/faults.js';
import { type Subject, subjectTitle } from '../../vocabulary/runs.js';
import { figure } from '../format.js';

function some(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export const en = {
  started: (subject: Subject) => `${subjectTitle(subject)} started.`,
  goesOn: (subject: Subject, cancel: string) =>
    `${subjectTitle(subject)} goes on without this command. To stop it: ${cancel}`,
  noWorker: 'No worker has taken it up yet. Is "friendmap worker" running?',
  rowsOf: (done: string, total: string) => `${done} of ${total} rows`,
  recorded: (control: string) => `The ${control} is recorded, and takes hold as soon as a worker acts on it.`,
  savedForLater: (job: number, again: string) => `Job ${job} is saved. To try again: ${again}`,
  skippedNone: (job: number) => `Job ${job} skipped no row.`,

  job: (id: number) => `Job ${id}`,
  runBy: (by: string) => `Run by ${by}.`,
  dryRun: 'Dry run, in which no friend was changed:',
  toImport: (start: string) => `To import it: ${start}`,
  cancelledAfter: (rows: string) => `Cancelled after ${rows}.`,
  counts: {
    total: 'rows',
    updated: 'updated',
    willUpdate: 'would be updated',
    unchanged: 'unchanged',
    merged: 'merged into another row of the same friend',
    filtered: 'left out on purpose',
    noMatch: 'match no friend',
    errors: 'have errors',
    skippedCells: 'bad cells left out of rows that went in',
  },
  topReasons: 'Top reasons',
  reason: (code: Reason): string => code,
  errorLog: (place: string) => `Error log: ${place}`,

  orders: (count: number) => some(count, 'order'),
  orderKinds: {
    new: (count: string) => `${count} new`,
    countedBefore: (count: string) => `${count} counted before`,
    changed: (count: string) => `${count} with a changed amount`,
    takenBack: (count: string) => `${count} taken back`,
  },
  older: (count: number) => `${some(count, 'row')} ${count === 1 ? 'is' : 'are'} older than what is stored`,
  lost: (count: number, items: string) => `${some(count, 'friend')} lost ${items}`,
  willLose: (count: number, items: string) => `${some(count, 'friend')} would lose ${items}`,
  holders: (count: number) => `, of the ${figure(count)} who have it`,
  removalRefused: (count: number, items: string) =>
    `${some(count, 'friend')} kept ${items}, as the CMS refused the change`,

  faultyCells: 'Faulty cells',
  suchAs: (values: string) => `, such as ${values}`,
  rowsBy: (column: string) => `Rows by ${column}`,
  foundByKey: 'Rows found by each key',
  targets: 'Targets',
  effects: {
    filled: (count: string) => `${count} filled`,
    added: (count: string) => `${count} added to`,
    overwritten: (count: string) => `${count} overwritten`,
    cleared: (count: string) => `${count} cleared`,
  },
  firstChanges: 'First changes',
  blank: 'null',
  row: (row: number) => (row === 0 ? 'not in the file' : `row ${row}`),
  readWith: (facts: string) => `Read with ${facts}`,
  sheet: (name: string) => `sheet ${name}`,
  header: (row: number) => (row === 0 ? 'no header' : `the header in row ${row}`),
  dateOrder: (column: string, order: 'dmy' | 'mdy') => `${column} as ${order}`,

  noJobs: 'No jobs yet.',
  jobHeadings: ['JOB', 'CREATED (UTC)', 'STATUS', 'ROWS', 'UPDATED', 'SKIPPED', 'FILE'],
};
