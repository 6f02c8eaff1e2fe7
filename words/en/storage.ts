function refused(what: string, cure: string): string {
  return `${what} Ask your administrator to ${cure}.`;
}

/** Why a file cannot be fetched or stored, why another server refuses, and what retention has deleted. */
export const storage = {
  file_not_found: () => 'The uploaded file is not in storage. Upload it again.',
  'file_not_found.replaced': () =>
    'The uploaded file was replaced by another after this job began, so nothing was imported. Upload it again.',
  'file_not_found.archived': () =>
    'The uploaded file has been moved to an archive, from which it cannot be read. Upload it again.',

  'storage_denied.read': () =>
    refused('friendmap may not read the file.', 'allow it s3:GetObject and s3:ListBucket'),
  'storage_denied.write': () =>
    refused('friendmap may not store a file.', 'allow it s3:PutObject and s3:AbortMultipartUpload'),
  'storage_denied.delete': () => refused('friendmap may not delete a file.', 'allow it s3:DeleteObject'),
  'storage_denied.list': () => refused('friendmap may not list the bucket.', 'allow it s3:ListBucket'),
  'storage_denied.folder': () =>
    refused('friendmap may not use the folder for files.', 'let it read and write everything in STORAGE_DIR'),
  'storage_denied.temporary': () =>
    refused(
      'friendmap cannot make a working copy of the file.',
      'point TMPDIR at a folder that it may write',
    ),
  storage_key_denied: () =>
    refused(
      "friendmap cannot use the storage's encryption key.",
      'check that the KMS key is enabled, and to allow kms:GenerateDataKey and kms:Decrypt',
    ),
  storage_read_only: () => refused('The folder for files is read-only.', 'make STORAGE_DIR writable'),
  storage_full: () => refused('The storage for files is full.', 'free some space or raise its quota'),
  'storage_full.temporary': () =>
    refused('The server has no room for a working copy of the file.', 'free some space in TMPDIR'),
  storage_wrong_region: () =>
    refused(
      'The storage is in another region than friendmap was told.',
      "set AWS_REGION to the bucket's region",
    ),
  storage_login_refused: () =>
    refused(
      "The storage does not accept friendmap's login.",
      'check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY',
    ),
  'storage_not_found.bucket': () => refused('The bucket for files does not exist.', 'check S3_BUCKET'),
  'storage_not_found.folder': () => refused('The folder for files does not exist.', 'check STORAGE_DIR'),
  storage_untrusted: () =>
    refused(
      "The storage's certificate is not trusted.",
      'check AWS_ENDPOINT_URL_S3, and to name its authority in NODE_EXTRA_CA_CERTS',
    ),
  storage_refused: ({ answer }: { answer: string }) =>
    refused(`The storage refused friendmap's request (${answer}).`, 'run "friendmap doctor"'),

  details_purged: ({ days }: { days: number }) =>
    `This stopped with an error. Its details were deleted after ${days} days, as they may have quoted the file.`,

  database_denied: ({ answer }: { answer: string }) =>
    refused(`friendmap lacks a right in the database (${answer}).`, 'grant it; "friendmap doctor" shows how'),
  'waiting.refused': ({ cause }: { cause?: string }) =>
    `The database refuses a step of this job. Ask your administrator to run "friendmap doctor".${cause ? ` (${cause})` : ''}`,
  'waiting.result_refused': ({ cause }: { cause?: string }) =>
    `The job has stopped writing, but the CMS's database refuses to store its result. Do not import the file again. Ask your administrator to look at the constraints and triggers of the job's table, and it then ends by itself.${cause ? ` (${cause})` : ''}`,
  database_login_refused: () =>
    refused("The database does not accept friendmap's login.", 'check DATABASE_URL'),
  database_untrusted: () =>
    refused("The database's certificate is not trusted.", 'check sslmode and sslrootcert in DATABASE_URL'),
  database_read_only: () => refused('The database is read-only.', 'point DATABASE_URL at the primary server'),
  database_full: () =>
    refused('The database has run out of disk space.', 'free some, or to raise temp_file_limit'),
  'storage_denied.link': () =>
    'The watched folder lies behind a symbolic link, which could lead to the files of another account. Make it a real folder.',
};
