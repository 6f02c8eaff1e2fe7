import { reasons } from '../labels/en.js';
import { figure, quote, quoteAll } from '../quoting.js';

type Friends = { friends: string[] };

/** Why a row is skipped, beyond its cells' own faults. One that begins in lower case goes on from a cell. */
export const rows = {
  malformed_row: ({ extra, mark }: { extra: string; mark: string }) =>
    `The row has more cells than the header (extra: ${extra ? quote(extra) : 'blank'}), probably from a separator inside a value. Put each value in its column, and delete each ${mark}.`,
  'malformed_row.cut_off': ({ mark }: { mark: string }) =>
    `The file ends in the middle of this row, so it may have been cut off. Export it again, or complete the row and delete the ${mark}.`,
  'malformed_row.marked': ({ mark }: { mark: string }) =>
    `The row is still marked as shifted or cut off. Put each value in its column, and delete each ${mark}.`,
  hidden_row: () =>
    'The row is hidden in the workbook, by a filter or by hand. To take it too, choose to import hidden rows (hiddenRows).',
  missing_key: () => 'is blank. Fill it in, so that the friend can be found.',
  'missing_key.several': ({ columns }: { columns: string[] }) =>
    `${quoteAll(columns)} are all blank. Fill one in, so that the friend can be found.`,
  no_match: () => 'matches no friend of this account. Check it against the CMS.',
  'no_match.deleted': () => 'The friend was deleted during the import. Remove the row.',
  'forgotten.row': () =>
    'This row is of a person who has been forgotten, so none of it is imported or kept. Take them out of the till or shop that sent the file.',
  ambiguous_match: ({ friends }: Friends) =>
    `matches several friends${friends.length > 0 ? `, such as ${friends.join(', ')}` : ''}. Correct them in the CMS, or match by another column too.`,
  conflicting_keys: ({ friends }: Friends) =>
    `The row's keys point to different friends: ${friends.join(', ')}. Delete the key that is not this person's, or correct the friends in the CMS.`,
  'conflicting_keys.other_key': ({ friends }: Friends) =>
    `is not what the friend found by the other keys has (${friends.join(', ')}). This may be a relative with the same phone. Correct it, or remove the row.`,
  duplicate_key: () => 'The friend has several rows in this file. Keep one.',
  conflicting_rows: ({ rows }: { rows: number[] }) =>
    `is in doubt: rows ${rows[0]} and ${rows[1]} give this friend different values. If they are two people, keep the friend's own row. If they are orders, combine them (sum, last…), or let the last row win (duplicates: merge).`,
  'conflicting_rows.purchase': ({ rows, per }: { rows: number[]; per: string[] }) =>
    `is in doubt: rows ${rows[0]} and ${rows[1]} have the same ${quoteAll(per)} but different amounts. If these are the prices of items, name each by its order and its item, as in per: [${quote(per[0] ?? '')}, "Item"].`,
  missing_id: () => "is missing, so this row's amount cannot be told from another purchase's. Fill it in.",
  already_added: () =>
    'differs from what this friend has already got from the import that this one corrects, so nothing was added. Import the difference as a new file, or undo that import and import this file whole.',
  same_day: () =>
    'This row is of the same day as what is stored, and would overwrite a value. Which came later is not known, so nothing was changed. If this row is the newer, change the friend in the CMS.',
  other_row_skipped: ({ row }: { row: number }) =>
    `Row ${row} is for the same friend and was skipped, and a friend's rows go in together. Correct that row, and import both.`,
  'other_row_skipped.doubt': ({ row }: { row: number }) =>
    `Row ${row} may be this friend's too, so the combined value would be in doubt. Correct the keys in that row.`,
  'other_row_skipped.cell': ({ row }: { row: number }) =>
    `was left out, because row ${row} has a bad value for the same friend there. Correct that row, and import both.`,
  type_conflict: () =>
    'would overwrite a list that is stored for this friend. Import it into a list attribute, or clear the stored value in the CMS.',
  'type_conflict.number': () =>
    'cannot be added, because what is stored for this friend is not a number. Correct that in the CMS.',
  'type_conflict.list': () =>
    'cannot be applied, because what is stored for this friend is not a list of texts. Correct that in the CMS.',
  write_rejected: ({ rule }: { rule?: string }) =>
    `A rule of the CMS${rule ? ` (${rule})` : ''} refused this friend's new values. Change them, or ask the CMS's administrator.`,
  'write_rejected.timeout': () =>
    "The CMS took too long over this friend's new values. Import the row again, or ask the CMS's administrator.",
  'write_rejected.attributes': () =>
    "The friend's stored attributes are damaged. Ask the CMS's administrator to repair them.",
  in_short: ({ reason }: { reason: keyof typeof reasons }) => reasons[reason].join('. '),
  more_faults: ({ count }: { count: number }) => `Further cells with faults: ${figure(count)}.`,
  rest_went_in: () => 'The rest of the row is fine, and is imported.',
};
