import { separatorNames } from '../../../words/en/cells.js';
import { figure, percent, quote, quoteAll } from '../../../words/quoting.js';

type KeyFound = {
  column: string;
  field: string;
  share: number;
};

type Word = {
  column: string;
  from: string;
  /** Empty for blank. */
  to: string;
};

type Example = {
  column: string;
  cell: string;
};

const readAs = ({ column, from, to }: Word): string =>
  `In ${quote(column)}, ${quote(from)} is read as ${to ? quote(to) : 'blank'}`;

export const COLUMNS_LISTED = 30;

/** Why a spec is proposed, and what the user is asked. */
export const proposal = {
  proposed: () => 'Proposed:',
  'proposed.confirm': () => 'Import with this mapping?',
  'proposed.earlier_job': ({ job }: { job: number }) =>
    `This repeats job ${job}, whose file had these columns.`,
  'proposed.corrected_job': ({ job }: { job: number }) =>
    `The file corrects job ${job}, so it is read as that job was.`,
  'proposed.export': () =>
    'This file is an export, so only the cells that were edited are written. An emptied cell clears its value.',
  'proposed.sheet': ({ sheet }: { sheet: string }) =>
    `The sheet ${quote(sheet)} is read, as it is the first with a column to find friends by.`,
  'proposed.key_by_name': ({ column, field, share }: KeyFound) =>
    `${quote(column)} is named like ${field}, and finds a friend in ${percent(share)} of the first rows.`,
  'proposed.key_by_values': ({ column, field, share }: KeyFound) =>
    `${quote(column)} holds values of ${field}, and finds a friend in ${percent(share)} of the first rows.`,
  'proposed.other_people': ({ column }: { column: string }) =>
    `${quote(column)} is not used to find friends, as it seems to name other people than the customer.`,
  'proposed.full_name': ({ column }: { column: string }) =>
    `${quote(column)} holds full names, which are split into first and last names without their titles.`,
  'proposed.member_number': ({ column }: { column: string }) =>
    `${quote(column)} is used to find friends too. Once it is stored, it finds a member whose phone has changed, and tells when a phone has gone to someone else.`,
  'proposed.orders': ({ order }: { order?: string }) =>
    `This looks like a file of orders${order ? `, with their numbers in ${quote(order)}` : ''}.`,
  'proposed.timestamp': ({ column }: { column: string }) =>
    `${quote(column)} says when each row was sent. Save it to a date attribute, and an older answer can be kept from overwriting a newer one.`,
  'proposed.only_these': ({ target }: { target: string }) =>
    `Friends who are not in the file keep what they have in ${target}. If only these friends should have this value, add --exclusive ${target}.`,
  'proposed.same_word': (word: Word) => `${readAs(word)}, which means the same.`,
  'proposed.earlier_word': (word: Word & { job: number }) => `${readAs(word)}, as in job ${word.job}.`,

  'question.order_statuses': ({ column }: { column: string }) =>
    `Which statuses in ${quote(column)} count as a sale?`,
  'question.repeated_orders': ({ column, order }: { column: string; order: string }) =>
    `One order in ${quote(order)} has several rows. How should ${quote(column)} be counted?`,
  'question.all_or_new': () => 'Does the file have all orders, or only new ones?',
  'question.newest_row': ({ column }: { column: string }) =>
    `${quote(column)} says when each row was sent. Should only each friend's newest answer count?`,
  'question.two_digit_years': ({ column, cell }: Example) =>
    `${quote(column)} has two-digit years, such as ${quote(cell)}. Which years are they?`,
  'question.signed_numbers': ({ column, cell, signed, of }: Example & { signed: number; of: number }) =>
    `In the first rows of ${quote(column)}, ${signed} of ${of} ${signed === 1 ? 'has' : 'have'} a sign, such as ${quote(cell)}. Your answer covers the whole column, also the numbers without one. Are they all changes, or all totals?`,
  'question.list_separators': ({ column, cell }: Example) =>
    `${quote(column)} has commas, as in ${quote(cell)}, and other separators too. What parts its items?`,
  'question.several_rows': ({ column, row, other }: { column: string; row: number; other: number }) =>
    `Rows ${row} and ${other} find the same friend, but differ in ${quote(column)}. What should be stored?`,

  'answer.status': ({ value, count }: { value: string; count: number }) =>
    `${value || "No status: not if these are an order's further rows"} (${figure(count)} ${count === 1 ? 'row' : 'rows'})`,
  'answer.per': ({ columns: [order, ...items] }: { columns: string[] }) => {
    if (!order) return 'Every row counts';
    return items.length > 0
      ? `Once for each item of an order, by ${quoteAll([order, ...items])}`
      : `Once for each order, by ${quote(order)}`;
  },
  'answer.new_orders': ({ byId }: { byId: boolean }) =>
    `Only new ones, such as this month's: add them to the stored totals. ${byId ? 'An order that was counted before is not counted again' : 'None of them may have been imported before'}`,
  'answer.all_orders': () => 'All orders since the first: replace the stored totals',
  'answer.newest_row': () => 'Yes: leave out a row that is older than what is stored',
  'answer.any_row': () => 'No: only save the date',
  'answer.years': ({ era, century, day }: { era: string; century: string; day?: string }) =>
    `${era === 'buddhist' ? 'Buddhist' : 'Gregorian'} years, ` +
    `${century === 'past' ? 'all in the past, as birthdays are' : 'the nearest to today'}${day ? ` (${day})` : ''}`,
  'answer.separators': ({ separators }: { separators: string[] }) =>
    separators.includes(',')
      ? `Split at ${separatorNames(separators)}`
      : `Split at ${separatorNames(separators)}; a comma is part of its item`,
  'answer.add': () => 'Changes: add them to what is stored',
  'answer.set': () => 'Totals: write them over what is stored',
  'answer.first': () => "The first row's value",
  'answer.last': () => "The last row's value",
  'answer.sum': () => 'The sum',
  'answer.min': () => 'The lowest or earliest',
  'answer.max': () => 'The highest or latest',
  'answer.count': () => 'How many rows have a value',
  'answer.agree': () => 'Nothing: skip the friends whose rows differ',
  'answer.merge': () => "The last row's value, in every column",
  'missing_column.in_sample': ({ column, columns }: { column: string; columns: string[] }) =>
    `The file has no column named ${quote(column)}, or has two. Its columns: ${quoteAll(columns, COLUMNS_LISTED)}.`,
  'no_proposal.key': ({ columns }: { columns: string[] }) =>
    `No column looks like a key: give --key COLUMN=FIELD. The file's columns: ${quoteAll(columns, COLUMNS_LISTED)}.`,
  'no_proposal.mappings': ({ columns }: { columns: string[] }) =>
    `No column looks like a field or an attribute: give --map COLUMN=TARGET or --value TARGET=VALUE. The file's columns: ${quoteAll(columns, COLUMNS_LISTED)}.`,
  unanswered_question: ({ flags }: { flags: string[] }) =>
    `Nothing was imported, as the file leaves a question that only you can answer. Answer it with these flags: ${flags.join(', ')}.`,
  not_confirmed: () => 'Nothing was imported. Answer yes, add --yes, or give --key and --map.',
};
