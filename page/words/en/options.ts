import type { JobOptions } from '../../../vocabulary/spec.js';
import type { Lookup, MappingOptionWords, OptionWords } from '../shapes.js';

export const mappingOptions: MappingOptionWords = {
  mode: {
    label: 'If there is a value already',
    choices: {
      set: 'Overwrite it',
      fill: 'Keep it',
      replace: 'Overwrite; blanks clear it',
      add: 'Add to it',
      remove: 'Take these out',
    },
  },
  dateOrder: {
    label: 'Date order',
    unset: 'Tell from the file',
    choices: { dmy: 'Day first: 31/12/2024', mdy: 'Month first: 12/31/2024' },
  },
  decimal: {
    label: 'Decimal mark',
    unset: 'Tell from the file',
    choices: { '.': 'Point: 1,234.50', ',': 'Comma: 1.234,50' },
  },
  era: {
    label: 'Two-digit years',
    unset: 'Not chosen',
    choices: { buddhist: 'Buddhist', gregorian: 'Western' },
  },
  century: {
    label: 'Century',
    unset: 'Not chosen',
    choices: { past: '(past, as birthdays)', nearest: '(nearest to today)' },
  },
  part: {
    label: 'Part of a full name',
    unset: 'The whole cell',
    choices: { firstname: 'First name, without title', lastname: 'Last name' },
  },
  onInvalid: {
    label: 'If a cell is still wrong',
    choices: { skip_row: 'Skip its whole row', skip_cell: 'Skip just that cell' },
  },
  combine: {
    label: 'Of a friend’s several rows',
    unset: 'Do not combine them',
    choices: {
      first: 'Take the first row’s',
      last: 'Take the last row’s',
      sum: 'Add them up',
      min: 'Take the lowest or earliest',
      max: 'Take the highest or latest',
      count: 'Count them',
    },
  },
};

/** In place of the modes' usual words, for a list. */
export const listModes: Lookup = { add: 'Add these to the list', set: 'Replace the whole list' };

export const jobOptions: {
  [Name in 'duplicates' | 'hiddenRows']: OptionWords<NonNullable<JobOptions[Name]>>;
} = {
  duplicates: {
    label: 'If a friend is in several rows',
    choices: {
      agree: 'Skip them if the rows disagree',
      merge: 'Let the last row win',
      reject: 'Always skip them',
    },
  },
  hiddenRows: { label: 'Hidden rows', choices: { skip: 'Skip them', import: 'Import them too' } },
};
