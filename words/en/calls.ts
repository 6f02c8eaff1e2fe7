import zodEnglish from 'zod/v4/locales/en.js';
import { type Issue, wordIssues } from '../issues.js';
import { clip, quote } from '../quoting.js';
import { nearSpelling } from './mappings.js';

type OfJob = {
  job: number;
};

type Steered = OfJob & {
  control: 'pause' | 'resume' | 'cancel';
};

type Flag = {
  flag: string;
  text: string;
};

export const inputRules = {
  storable: 'must be well-formed text without NULs',
  not_blank: 'must not be blank',
  id: 'must be a whole number above zero',
  encoding: 'must be an encoding such as windows-874',
  delimiter: 'must be one character, not a quote or a line end',
  spec_size: 'must be at most 1 MiB of JSON',
  most_replacements: 'must have at most 1,000 entries',
  long_column: 'must name no column of more than 1,000 characters',
};

/** Why a call to the API or the command line is refused. */
export const calls = {
  invalid_input: ({ issues }: { issues: Issue[] }) =>
    wordIssues(issues, zodEnglish(), inputRules, nearSpelling),
  'invalid_input.unreadable': () =>
    'The request cannot be read. Check its address, and that its body is JSON.',
  'invalid_input.too_long': () => "The request's address or headers are too long.",
  'invalid_input.flag_pair': ({ flag, text }: Flag) =>
    `${flag} cannot read ${quote(text)}. Write it as ${flag === '--value' ? 'TARGET' : 'COLUMN'}=VALUE.`,
  'invalid_input.flag_triple': ({ flag, text }: Flag) =>
    `${flag} cannot read ${quote(text)}. Write it as COLUMN=FROM=TO, with nothing after the last "=" for blank.`,
  'invalid_input.not_mapped': ({ flag, name }: { flag: string; name: string }) =>
    `${flag} names ${quote(name)}, which is not mapped.`,
  'invalid_input.spec_file': ({ path }: { path: string }) => `${clip(path, 200)} is not JSON of up to 1 MiB.`,
  'invalid_input.no_queue': ({ queue }: { queue: string }) => `There is no queue ${queue}.`,
  body_too_large: () => 'The request is larger than 1 MiB.',
  unsupported_media_type: () => 'Send the body as application/json.',
  'unsupported_media_type.form': () => 'Send the file itself as the body, not a form.',
  upload_too_large: () => 'The file is larger than 2 GiB. Split it into smaller files and import each.',
  upload_incomplete: () => 'The upload was broken off. Send the file again.',

  not_found: () => 'There is no such route. /api/v1/openapi.json lists them.',
  upload_not_found: () => 'There is no such upload. Upload the file again.',
  job_not_found: ({ job }: OfJob) => `There is no job ${job}.`,
  account_not_found: ({ account }: { account: number }) => `There is no account ${account}.`,
  'account_not_found.deleted': () => 'The LINE Official Account of this import no longer exists.',
  'file_not_found.log': ({ job }: OfJob) => `The error log of job ${job} is no longer kept.`,
  'file_not_found.local': ({ path, cause }: { path: string; cause?: string }) =>
    `Cannot open ${clip(path, 200)} (${cause}).`,
  'file_not_found.not_a_file': ({ path }: { path: string }) => `${clip(path, 200)} is not a file.`,

  job_started: ({ job }: OfJob) => `Job ${job} has started. To import its file again, upload it again.`,
  'job_started.ended': ({ job, status }: OfJob & { status: string }) =>
    `Job ${job} has ended (${status}). To import its file again, upload it again.`,
  not_a_draft: ({ job }: OfJob) =>
    `Job ${job} was made by the CMS, or its file is no longer kept, so it cannot be changed or discarded here. It can be cancelled.`,
  check_running: ({ job }: OfJob) => `Job ${job} is being checked. Wait for that dry run, or cancel it.`,
  options_differ: ({ job }: OfJob) => `Job ${job} was checked with other options. Check it with these first.`,
  'options_differ.begun': ({ job }: OfJob) => `Job ${job} has run with other options. Upload its file again.`,
  not_started: ({ job, cause }: OfJob & { cause: string }) =>
    `Job ${job} changed just as the worker took it up, so nothing was done. Try again. (${cause})`,
  not_running: ({ job, control }: Steered) =>
    `Job ${job} has not started, so there is nothing to ${control}.`,
  'not_running.ended': ({ job, control, status }: Steered & { status: string }) =>
    `Job ${job} has ended (${status}), so there is nothing to ${control}.`,
  'job_unfinished.no_log': ({ job }: OfJob) => `Job ${job} has not finished, so it has no error log yet.`,
  'job_unfinished.no_check': ({ job }: OfJob) => `Job ${job} has had no dry run, so it has no error log yet.`,

  'internal_error.request': () => 'That did not work. "friendmap doctor" checks the installation.',
  unavailable: () => 'Postgres, Temporal or the storage does not answer. Try again shortly.',
  'unavailable.command': ({ cause }: { cause: string }) =>
    `That did not work: ${cause}. "friendmap doctor" checks each server.`,
  'unavailable.temporal': ({ cause }: { cause: string }) =>
    `Temporal (TEMPORAL_ADDRESS) did not take the call: ${cause}. "friendmap doctor" checks each server.`,
  too_many_previews: () =>
    'Too many files of this account are being opened at once. Try again in a few seconds.',
};
