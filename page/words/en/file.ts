import type { Lookup } from '../shapes.js';
import { n } from '../shapes.js';

export const upload = {
  title: 'Import customer data',
  lead: 'Add what you know about your customers to your LINE friends.',
  drop: 'Drop a file here',
  choose: 'Choose a file',
  formats: 'CSV or Excel (XLSX), zipped or not, up to 2 GB',
  sending: 'Uploading…',
  stop: 'Stop the upload',
  oneAtATime: (count: number) => `You dropped ${count} files, and none was uploaded. Drop one at a time.`,
  promises: [
    ['What the file needs', 'A phone number, email or ID to find each friend by.'],
    ['You check first', 'You see what would change before anything is saved.'],
    ['You can undo', 'An import can be taken back for 30 days.'],
  ],
};

export const file = {
  title: 'Does this look right?',
  firstRows: 'The first rows',
  rowNumber: 'Row',
  sheet: 'Sheet',
  wrongHeader: 'The header is wrong',
  headerRow: 'Row with the column names',
  furtherRow: 'A row further down…',
  rowInExcel: (last: number) => `Its number in Excel, up to ${n(last)}`,
  noHeader: 'There is none',
  garbled: 'The text looks wrong',
  delimiter: 'Columns are parted by',
  delimiters: { '': 'Tell from the file', ',': 'Commas', ';': 'Semicolons', '\t': 'Tabs', '|': 'Bars' },
  pickEncoding: 'Which of these reads correctly?',
  encodingHint:
    'The file does not say how its text was saved. If none is right, save it as “CSV UTF-8” or XLSX.',
  misfit: (line: number) => `Line ${line} cannot be read this way:`,
  encodings: {
    'utf-8': 'Unicode',
    'utf-16le': 'Unicode (16-bit)',
    'windows-874': 'Thai',
    'windows-1252': 'Western European',
    shift_jis: 'Japanese',
    big5: 'Traditional Chinese',
    gbk: 'Simplified Chinese',
    'euc-kr': 'Korean',
  } as Lookup,
  another: 'Choose another file',
  next: 'Continue',
};
