import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  type GetObjectCommandOutput,
  HeadBucketCommand,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { fileNotFound, fileReplaced, type Storage, type StoredFile } from './storage.js';

const STALL_MS = 15_000;

/** Without `ListBucket`, S3 answers AccessDenied for a key that does not exist. */
const NO_SUCH_FILE = ['NoSuchKey', 'AccessDenied', 'KeyTooLongError', 'InvalidObjectState'];

export class S3Storage implements Storage {
  private readonly s3: S3Client;

  constructor(
    private readonly bucket: string,
    { pathStyle }: { pathStyle: boolean },
  ) {
    this.s3 = new S3Client({
      forcePathStyle: pathStyle,
      requestHandler: { connectionTimeout: 5000, socketTimeout: STALL_MS },
      // Servers other than Amazon's refuse the SDK's default checksums.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    });
    // The SDK drops its socket timeout once headers arrive promptly, and any answer's body can stall.
    this.s3.middlewareStack.add(
      (next) => async (args) => {
        const result = await next(args);
        const { body } = result.response as { body: IncomingMessage };
        body.setTimeout(STALL_MS, () => body.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' })));
        return result;
      },
      { step: 'deserialize', priority: 'low' },
    );
  }

  // A GET, because the answer to a HEAD does not tell a missing file from a missing bucket or a wrong key pair.
  async stat(path: string, signal?: AbortSignal): Promise<StoredFile> {
    const { Body, ETag = '', ContentLength = 0 } = await this.get(path, undefined, signal);
    (Body as Readable).destroy();
    return { version: ETag, size: ContentLength };
  }

  async read(path: string, options: { version?: string; signal?: AbortSignal } = {}): Promise<Readable> {
    return (await this.get(path, options.version, options.signal)).Body as Readable;
  }

  async write(
    path: string,
    body: Readable,
    { contentType, signal }: { contentType?: string; signal?: AbortSignal } = {},
  ): Promise<void> {
    signal?.throwIfAborted();
    const upload = new Upload({
      client: this.s3,
      params: { Bucket: this.bucket, Key: path, Body: body, ContentType: contentType },
    });
    const abort = (): void => void upload.abort();
    signal?.addEventListener('abort', abort);
    try {
      await upload.done();
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  async remove(path: string): Promise<void> {
    await this.s3.send(new DeleteObjectCommand({ Bucket: this.bucket, Key: path }));
  }

  async check(abortSignal?: AbortSignal): Promise<void> {
    await this.s3.send(new HeadBucketCommand({ Bucket: this.bucket }), { abortSignal });
  }

  private async get(
    path: string,
    version?: string,
    abortSignal?: AbortSignal,
  ): Promise<GetObjectCommandOutput> {
    if (path === '') throw fileNotFound();
    try {
      const request = new GetObjectCommand({ Bucket: this.bucket, Key: path, IfMatch: version });
      return await this.s3.send(request, { abortSignal });
    } catch (error) {
      if (!(error instanceof S3ServiceException)) throw error;
      const status = error.$metadata.httpStatusCode;
      if (status === 412) throw fileReplaced();
      throw NO_SUCH_FILE.includes(error.name) || /Invalid(Object|Resource)Name/.test(error.name)
        ? fileNotFound()
        : error;
    }
  }
}
