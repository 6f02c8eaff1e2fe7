// Amazon's answers, which MinIO does not give. test/integration/refusals.test.ts has real ones.
import { expect, test } from 'vitest';
import { folderRefusal, s3Refusal } from '../../../storage/refusals.js';

const denied = (action) =>
  `User: arn:aws:iam::1:user/f is not authorized to perform: ${action} on resource: x`;

test.each([
  ['Get', 403, 'AccessDenied', denied('s3:GetObject'), 'storage_denied.read'],
  ['Get', 403, 'AccessDenied', denied('s3:ListBucket'), 'file_not_found'],
  ['Get', 403, 'AccessDenied', denied('kms:Decrypt'), 'storage_key_denied'],
  ['Get', 403, 'InvalidObjectState', '', 'file_not_found.archived'],
  ['Put', 403, 'AccessDenied', denied('kms:GenerateDataKey'), 'storage_key_denied'],
  ['Put', 403, 'AccessDenied', 'Access Denied', 'storage_denied.write'],
  ['Delete', 403, 'AccessDenied', 'Access Denied', 'storage_denied.delete'],
  ['Put', 400, 'KMS.DisabledException', '', 'storage_key_denied'],
  ['Put', 301, 'PermanentRedirect', '', 'storage_wrong_region'],
  ['Put', 400, 'AuthorizationHeaderMalformed', '', 'storage_wrong_region'],
  ['Get', 400, 'IllegalLocationConstraintException', '', 'storage_wrong_region'],
  ['Get', 400, 'ExpiredToken', '', 'storage_login_refused'],
  ['Put', 403, 'QuotaExceeded', '', 'storage_full'],
  ['Put', 400, 'XMinioAdminBucketQuotaExceeded', '', 'storage_full'],
  ['Put', 507, 'Unknown', '', 'storage_full'],
  ['Put', 400, 'InvalidRequest', '', 'storage_refused'],
  ['Put', 400, 'KMS.ThrottlingException', '', undefined],
  ['Put', 400, 'RequestTimeout', '', undefined],
  ['Put', 403, 'RequestTimeTooSkewed', '', undefined],
  ['Put', 409, 'OperationAborted', '', undefined],
  ['Put', 503, 'SlowDown', '', undefined],
  ['Get', 500, 'InternalError', '', undefined],
  ['Get', 404, 'NotFound', '', undefined],
])('%s answered with %i %s %j is %s', (verb, httpStatusCode, name, message, code) => {
  const error = Object.assign(new Error(message), { name, $metadata: { httpStatusCode } });
  expect(s3Refusal(error, `${verb}ObjectCommand`)?.fault.code).toBe(code);
});

test.each([
  ['ENOSPC', 'storage_full'],
  ['EDQUOT', 'storage_full'],
  ['EROFS', 'storage_read_only'],
  ['EACCES', 'storage_denied'],
  ['ESTALE', undefined],
  ['EMFILE', undefined],
])("a folder's %s is %s", (code, expected) => {
  expect(folderRefusal(Object.assign(new Error(), { code }))?.code).toBe(expected);
});
