import { type Lookup, n, some } from '../shapes.js';

export const by = {
  someone: (name: string) => `by ${name}`,
  folder: 'From the folder',
  sent: (name: string) => `Sent by ${name}`,
  checked: (name: string) => `Checked by ${name}`,
  imported: (name: string) => `Imported by ${name}`,
  released: (name: string) => `Released by ${name}`,
  undone: (name: string) => `Undone by ${name}`,
};

export const people = {
  title: 'Look up a customer',
  lead: 'See what imports have changed about one person, or forget them when they ask.',
  search: 'Name, phone number, email, LINE user ID or friend number',
  find: 'Search',
  unclear:
    'Nobody was found. Type a friend’s name, a whole phone number or email, or a friend number with # before it.',
  several: (count: number) => `${some(count, 'friend')} found. Which one?`,
  number: (id: string) => `Friend #${id}`,
  stranger: 'No friend of this shop matches',
  strangerText:
    'They may have been deleted, or never have been a friend. Imported files can still hold them.',
  isKey: (text: string, label: string) => `Is “${text}” this person’s ${label}?`,
  takeAs: (label: string) => `Yes, it is their ${label}`,
  changes: 'Changes in the last 30 days',
  noChanges: 'No change to this person is kept. Changes are kept for 30 days.',
  kinds: { import: 'Import', undo: 'Undo' },
  from: 'Before',
  to: 'After',
};

export const forget = {
  offer: 'Has this person asked to be erased?',
  offerText:
    'This removes them from the files and history kept here. Their record in the CMS stays: delete it there.',
  goesTitle: 'What would be deleted',
  goesByKey: 'Their skipped and waiting rows, and each uploaded file that holds them. These are found by:',
  isShared: 'another friend has it too, and keeps their data',
  button: 'Forget this person',
  lasts:
    'This person is forgotten: imports skip their rows, and exports leave them out. Take them out of the till too.',
  allow: 'Allow this person again',
  allowed: 'Imports take this person again. What was deleted stays deleted.',
  title: (person: string) => `Forget ${person}?`,
  text: 'Their old values and skipped rows are deleted for good, and so is each uploaded file that holds them. Their changes can no longer be undone, and later imports skip them. No friend changes in the CMS.',
  yes: 'Yes, forget',
  no: 'Cancel',
  busy: {
    'account_busy.run':
      'Nothing was removed, as an import, a check or an undo is under way. Wait for it or cancel it, then try again.',
    'account_busy.friend_import':
      'Nothing was removed, as friends are being added. Wait for that or cancel it, then try again.',
    'account_busy.held':
      'Nothing was removed, as a file is held or waiting. Release it or discard it, then try again.',
  } as Lookup,
  titles: { running: 'Forgetting…', interrupted: 'Forgetting stopped early', finished: 'Forgotten' },
  running: 'Every file is being searched, which can take some minutes. You can close this page.',
  interrupted: 'It is tried again every ten minutes. If it does not finish, tell your administrator.',
  removedTitle: 'Removed',
  nothing: 'Nothing of this person was kept here.',
  removed: {
    changes: (count: number) => `${some(count, 'change')}, with the old and new values`,
    logRows: (count: number) => some(count, 'skipped row'),
    waitingRows: (count: number) => some(count, 'waiting row'),
    mentions: (count: number) => `${some(count, 'mention')} in other people’s rows`,
    reports: (count: number) => `${some(count, 'mention')} in previews, messages and settings`,
    uploads: (count: number) => some(count, 'uploaded file'),
    unreadableUploads: (count: number) => `${some(count, 'uploaded file')} that could not be searched`,
  },
  leftTitle: 'Still to be deleted',
  leftText: 'These cannot be deleted from here. Give this list to your administrator.',
  places: {
    cms: 'A file of the CMS',
    watched: 'A file in the shop’s folder',
    archive: 'A list of friends to add',
  },
  unsearched: 'It could not be read, so it may or may not hold this person.',
  friendImport: (id: number) => `The details of list ${id} of added friends, in the CMS`,
  shared: (fields: string[]) => `Someone else has the same ${fields.join(' and ')}. Their data stays.`,
  sharedRows: (count: number) => `Skipped rows that may be that other person’s stay too: ${n(count)}.`,
  untraced:
    'If this was a friend who has been deleted from the CMS, more may be kept. It takes both the friend number and a phone or email to find it all.',
  expires: (day: string) => `What stays is deleted by ${day}.`,
  unsearchedTitle: 'These could not be searched, and may be anyone’s',
  couldNotSearch: {
    rows: (count: number) =>
      `${some(count, 'skipped row')} whose phone or other key is damaged, as by Excel.`,
    upload: () => 'An uploaded file that cannot be opened.',
  },
  also: {
    key: 'This person’s phone number or email',
    friend: 'This person’s friend number, with # before it',
  },
  alsoButton: 'Forget with this too',
  notTheirs: 'That is not complete, or belongs to another friend. Check it and try again.',
  draftTitle: 'This draft’s file was deleted',
  draftText:
    'It held a person who has been forgotten. Discard the draft, and upload the file again: their rows are then skipped.',
  earlier: 'People forgotten so far',
  earlierText: 'This list says who asked and when, not who was forgotten.',
};
