import { otherSheets, type Place, subject } from '../../../words/en/files.js';

type At = { row: number };
type Refused = At & { detail?: string };

const ID_FORM = 'An id is U followed by 32 characters, each 0-9 or a-f.';
const ASK = "Ask the CMS's administrator.";

/** What a friend import says in its note and details. */
export const friends = {
  'error_format.blank': ({ row }: At) => `Row ${row} has no LINE user id. ${ID_FORM}`,
  'error_format.no_id': ({ row }: At) => `Row ${row} is not a LINE user id. ${ID_FORM}`,
  'error_format.several_ids': ({ row }: At) =>
    `Row ${row} holds several LINE user ids among other text. Put each id that should be added in a row of its own.`,
  'error_format.hidden': ({ row }: At) =>
    `Row ${row} is hidden in the workbook, so it was left out. To add it, show the row or choose to import hidden rows.`,
  'error_format.forgotten': ({ row }: At) =>
    `Row ${row} has the id of a person who has been forgotten, so it is neither added nor kept. Take them out of the list.`,
  'error_format.constraint': ({ row, detail }: Refused) =>
    `Row ${row}: a rule of the CMS refused this friend${detail ? ` (${detail})` : ''}. ${ASK}`,
  'error_format.trigger': ({ row, detail }: Refused) =>
    `Row ${row}: a trigger of the CMS ${detail ? `refused this friend (${detail})` : 'dropped this friend and gave no reason'}. ${ASK}`,
  'error_format.policy': ({ row }: Refused) =>
    `Row ${row}: the CMS's row-level security does not allow this friend. ${ASK}`,
  'error_format.timeout': ({ row }: Refused) =>
    `Row ${row}: adding this friend took longer than the CMS's database allows. ${ASK}`,
  unknown_to_line: ({ row }: At) =>
    `Row ${row}: LINE does not know this id. The person has not added the account or has blocked it, or the id is from another provider.`,
  not_reached: ({ row }: At) => `The import stopped before row ${row}.`,

  'cancelled.friend_import': () => 'The import was cancelled. The friends added until then stay.',
  'missing_column.user_id': (place: Place) =>
    `${subject(place)} holds no LINE user id. ${ID_FORM} It is not the LINE ID that people search by. Put one id in each row.${otherSheets(place)}`,
  other_provider: ({ count }: { count: number }) =>
    `LINE knows none of the first ${count} ids, so they probably belong to another provider. A person's id differs for each provider: export the ids from a channel of the same provider as this account.`,
  line_untrusted: () =>
    "LINE's certificate is not trusted. Ask your administrator to check LINE_API_URL and NODE_EXTRA_CA_CERTS, and import the file again.",
  token_refused: () =>
    "LINE refused the account's channel access token. Issue a new token, save it in the account's settings, and import the file again.",
  'job_not_found.friend_import': ({ job }: { job: number }) => `There is no friend import ${job}.`,
  'not_running.friend_import': ({ job, control }: { job: number; control: 'pause' | 'resume' | 'cancel' }) =>
    `Friend import ${job} is not running, so there is nothing to ${control}.`,
  'account_busy.friend_import': ({ job }: { job: number }) =>
    `Friend import ${job} has not finished. Wait for it or cancel it, then ask again.`,
  'waiting.friend_import': ({ job }: { job: number }) =>
    `Waiting for friend import ${job} of this account to end.`,
};
