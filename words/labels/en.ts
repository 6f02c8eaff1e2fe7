// Short words that the page and its downloads share.

/** Why rows were skipped, and the cure. One row's own message says more. */
export const reasons = {
  malformed_row: ['The cells do not line up with the header', 'Look for a stray comma, or a row cut short.'],
  hidden_row: ['Hidden or filtered out in the file', 'Choose whether they should go in too.'],
  not_exported: ['The row is not as it was exported', 'Export again, and make the edit in the new file.'],
  missing_key: ['Nothing to find the friend by', 'Fill it in, or find friends by another column too.'],
  no_match: ['No friend found', 'They may not have added your account, or it does not know this detail yet.'],
  forgotten: ['A person who has been forgotten', 'Take them out of the till or shop that sent this file.'],
  ambiguous_match: ['Several friends have this value', 'Find friends by another column too.'],
  conflicting_keys: ['The row points to different friends', 'Remove the detail that is someone else’s.'],
  duplicate_key: ['The same friend is in several rows', 'Keep one row for each friend.'],
  conflicting_rows: ['One friend’s rows disagree', 'Choose which value counts, unless they are two people.'],
  other_row_skipped: ['Another row of this friend was skipped', 'It goes in once that row is right.'],
  damaged_number: ['Excel shortened a number', 'Format the column as text and type it again.'],
  damaged_text: ['The text was damaged when it was saved', 'Export the original again as an Excel file.'],
  spreadsheet_error: ['A formula’s error', 'Correct the formula in the file, or treat it as blank.'],
  ditto_mark: ['A mark for “same as above”', 'Write the value itself.'],
  masked_value: ['Hidden by asterisks', 'Get the whole value, or leave the column out.'],
  filler_value: ['A made-up phone number', 'Write the real one, or treat it as blank.'],
  invalid_email: ['Not an email address', 'Look for a typing mistake.'],
  invalid_mobile_no: ['Not a phone number', 'Look for missing or extra digits.'],
  invalid_number: ['Not a number', 'Take out words and units, and check the decimal mark.'],
  ambiguous_number: ['A number that can be read two ways', 'Say how it is meant.'],
  invalid_boolean: ['Neither yes nor no', 'Say which it means.'],
  invalid_date: ['Not a date', 'Write a day that exists, such as 15 Mar 2024.'],
  ambiguous_date: ['A date that can be read two ways', 'Say how it is meant.'],
  invalid_option: ['Not one of the allowed choices', 'Say which it means, or add it in the CMS.'],
  ambiguous_list: ['A list that can be split two ways', 'Say what parts its items.'],
  missing_id: ['An amount with no order number', 'Fill in the order number.'],
  already_added: ['Another amount was added before', 'Import the difference as a new file.'],
  same_day: ['Of the same day as what is stored', 'If the row is the newer, change the friend in the CMS.'],
  too_long: ['Text that is too long', 'Shorten it.'],
  type_conflict: ['The friend has another kind of value there', 'Correct the friend in the CMS.'],
  write_rejected: ['The CMS refused the change', 'Ask your administrator about these friends.'],
} satisfies Record<string, [what: string, cure: string]>;

export const fields: Record<string, string | undefined> = {
  'field.mobile_no': 'Phone number',
  'field.email': 'Email',
  'field.user_id': 'LINE user ID',
  'field.display_name': 'Display name',
  'field.firstname': 'First name',
  'field.lastname': 'Last name',
};

/** The headings of a downloaded error log. It is known again by the first three, so a changed one must still be read. */
export const logHeadings = ['Import: row', 'Import: reason', 'Import: what to do', 'Import: do not edit'];

export const changeHeadings = ['Friend number', 'LINE user ID', 'Display name', 'Field', 'Before', 'After'];

export const booleans = { true: 'Yes', false: 'No' };
