import { percent } from '../../../words/quoting.js';
import { n, some } from '../shapes.js';

export const exporting = {
  title: 'Export friends',
  lead: 'Download your friends, correct them in Excel, and bring the file back.',
  which: 'Which friends?',
  narrow: 'Only those with a certain value',
  condition: (position: number) => `Condition ${position}`,
  field: 'Field',
  is: 'Is',
  holds: 'Includes',
  noValue: 'Empty',
  several: 'A friend must meet a condition for each field. Of several on one field, any will do.',
  unfinished: 'Choose a field and a value, or remove the condition.',
  misfit: 'That field cannot have this value.',
  chosen: (count: number) => (count > 0 ? `${some(count, 'friend')} chosen` : 'No friend has these values.'),
  download: { xlsx: 'Download for Excel', csv: 'Download as CSV', ids: 'Download LINE IDs' },
  preparing: 'Preparing the file…',
  fileName: 'friends',
  notAllowed: 'Your link does not allow downloading friends. Ask your administrator for one that does.',
  promises: [
    [
      'Only your edits are saved',
      'Other cells stay as they are in the CMS, even if they have changed since.',
    ],
    ['An emptied cell clears its value', 'Deleting a row or a column changes nothing.'],
    ['Keep the two “friendmap” columns', 'They tell whose row it is, and what you edited.'],
  ],
  drop: 'Done editing? Drop the file here',
  dropHint: 'You will see your edits before anything is saved.',
  dropChoose: 'Choose the edited file',
  areFriends: (count: number) =>
    `${n(count)} of this file’s people ${count === 1 ? 'is a friend' : 'are friends'}`,
  shareAreFriends: (count: number, all: number) =>
    `Friends among this file’s people: ${n(count)} of ${n(all)} (${percent(count / all)})`,
  messageThem: 'To message them, download their LINE IDs. That takes in all who were found, changed or not.',
  whereToUpload:
    'In LINE Official Account Manager, open Audiences, create one of the type “User ID upload”, and upload the file there.',
};

export const coverage = {
  title: 'Who can a file find?',
  lead: (count: number) =>
    `You have ${some(count, 'friend')}. A row finds one by a value that is theirs alone.`,
  finds: (count: number, share: string) => `${n(count)} (${share})`,
  shared: (count: number) => `${n(count)} more share theirs with another`,
  who: 'See who',
  friends: 'Friends',
  more: (count: number) => `and ${n(count)} more`,
  cure: 'Download them, correct or empty the value where it is not theirs, and import the file.',
  cureAll:
    'These are the most shared. Download them all, correct or empty the wrong values, and import the file.',
  fileName: 'shared',
  link: 'See the friends who share a value',
};

export const newAttribute = {
  choose: 'New attribute…',
  title: 'New attribute',
  lead: 'It is created only when you import the file.',
  label: 'Name',
  type: 'Kind of value',
  types: {
    string: 'Text',
    number: 'Number',
    boolean: 'Yes or no',
    date: 'Date',
    select: 'One of several choices',
    list: 'Several choices, or tags',
  },
  options: 'Choices, one on each line',
  listOptions: 'Choices, one on each line. Leave it empty to allow any',
  key: 'Key in the CMS',
  use: 'Use this attribute',
  cancel: 'Cancel',
  close: 'Close',
  isNew: 'This attribute will be created when you import.',
  change: 'Change it',
  inCms: 'Create the attribute in your CMS, and then reload this page. Your choices here are kept.',
  needLabel: 'Give it a name.',
  labelTaken: 'A field with this name exists already. Save the column to that one, or choose another name.',
  needOptions: 'Give at least one choice.',
  badKey: 'A key begins with a letter, and has only letters, digits, _ and -.',
  keyTaken: 'Another attribute has this key.',
  tooLong: (options: number, length: number) =>
    `There may be ${options} choices, and each text may have ${length} characters.`,
};
