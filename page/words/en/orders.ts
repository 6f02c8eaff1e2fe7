import { n, some } from '../shapes.js';

const START_ANEW = 'Nothing was imported, as an order might be counted twice.';
const WAYS_ON = 'Nothing was added now.';

/** The Columns step, for orders and for the rows that count. */
export const orders = {
  title: 'This looks like a file of orders',
  lead: (column: string) =>
    `Order numbers are in “${column}”. An order counts once, however many rows it has.`,
  noNumbers: 'It has no column of order numbers, so every row counts as one order.',
  figures: { total: 'Total spent', count: 'Number of orders', last: 'Last order' },
  figureFrom: (figure: string, column: string) => `${figure}, from “${column}”`,
  noFigure: 'Do not save',
  noAmount: 'No column was recognised as what was paid. If there is one, choose it below.',
  needAnswer: 'Say whether the file has all orders, or only new ones.',

  rowsTitle: 'Which rows count?',
  whichValues: (column: string) => `Import only the rows whose “${column}” is`,
  firstRows: 'The counts are of the first rows. The check shows those of the whole file.',
  takenBack: 'An order with any other status is left out, and taken back if it was counted before.',
  allValues: 'Do not choose by this column',
  addCondition: 'Import only some rows',
  conditionColumn: 'Choose the rows by',
  only: 'Rows that count',

  orderColumn: 'Count once for each',
  itemColumn: 'And, for items’ prices, for each',
  notChosen: 'Not chosen',
  everyRow: 'Every row counts',
  noItem: 'The amount is the whole order’s',
  newestOnly: 'Use only each friend’s newest row by this date, and none that is older than what is stored',
  onlyThese: 'Only these friends: everyone else loses this value',
};

/** What a check or an import does beyond its rows. */
export const effects = {
  orders: (count: number) => some(count, 'order'),
  kinds: {
    new: (count: number) => `${n(count)} new`,
    countedBefore: (count: number) => `${n(count)} counted before`,
    changed: (count: number) => `${n(count)} with a changed amount`,
    takenBack: (count: number) => `${n(count)} taken back`,
  },
  older: (count: number) =>
    `${some(count, 'row')} ${count === 1 ? 'is' : 'are'} older than what is stored, and left out.`,
  willLose: (count: number, items: string) => `${some(count, 'friend')} will lose ${items}.`,
  lost: (count: number, items: string) => `${some(count, 'friend')} lost ${items}.`,
  holders: (count: number) => `${some(count, 'friend')} ${count === 1 ? 'has' : 'have'} it now.`,
  refused: (count: number, items: string) =>
    `${some(count, 'friend')} kept ${items}, as the CMS refused the change.`,
  listed: 'the list’s value',
  notInFile: 'Not in the file',
  order: (id: string) => `Order ${id}`,
};

/** Why a check has stopped, and the ways on. */
export const stops = {
  repeated: (column: string, rows: number[]) =>
    `Rows ${rows.join(' and ')} are one friend’s and have the same “${column}”, so that order might be counted twice. Nothing was imported.`,
  cancelled: (column: string, status: string) =>
    `“${column}” says “${status}”, so cancelled orders would be counted. Nothing was imported.`,
  withoutIds: (job: number, target: string) =>
    `Import #${job} counted into “${target}” without order numbers. ${START_ANEW}`,
  otherIds: (job: number, target: string) =>
    `Import #${job} counted into “${target}” by other columns. ${START_ANEW}`,
  sameFile: (job: number, target: string) =>
    `Import #${job} has already added this very file to “${target}”. ${WAYS_ON}`,
  alike: (job: number, target: string, friends: number) =>
    `This file looks like that of import #${job}, which added the same amounts to “${target}” for ${some(friends, 'friend')} in it. ${WAYS_ON}`,
  noNotes: (target: string) =>
    `These are an import’s skipped rows without their last column, so it is not known which were added to “${target}” before. Upload them under “Corrected the rows?” on that import’s result.`,
  perCounts: (target: string) =>
    `“${target}” counts each order once, so its rows must be added up or counted, and its value cannot be kept.`,
  asOfSets: (target: string) =>
    `“${target}” tells which row is the newest, so it cannot keep its old value or skip just a bad cell.`,
  asOfOnce: (target: string) =>
    `Only one date can tell which row is the newest. Untick that for “${target}”.`,
  asOfCounts: (target: string) =>
    `“${target}” lets only a friend’s newest row count, so nothing can be added up as well. For the last order, choose “Take the highest or latest”.`,
  exclusiveGives: (target: string) =>
    `“${target}” is for these friends only, so it must give them the value.`,
  exclusiveRefunds:
    'Counting orders and “Only these friends” cannot go together. Import the file twice, once for each.',

  title: 'How should it go on?',
  correction: (job: number) => `It is the file of import #${job}, mended or whole: add only what is missing`,
  again: 'These are new amounts: add them all',
  allOrders: 'The file has all orders since the first: replace the totals',
  noneCounted: 'None of these orders was counted before: add them',
  corrects: (job: number) => `This file corrects import #${job}. What that import added is not added again.`,
};
