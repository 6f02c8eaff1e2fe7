import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  type GetObjectCommandOutput,
  ListObjectsV2Command,
  type PutObjectCommandInput,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { JobError } from '../vocabulary/faults.js';
import { fromServer } from '../vocabulary/servers.js';
import { s3Refusal } from './refusals.js';
import type { ListedFile, Storage, StoredFile } from './storage.js';

const STALL_MS = 15_000;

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
        body.on('error', (error) => fromServer('storage', error));
        return result;
      },
      { step: 'deserialize', priority: 'low' },
    );
    this.s3.middlewareStack.add(
      (next, { commandName }) =>
        (args) =>
          next({ ...args, input: withChecksum(args.input as PutObjectCommandInput) }).catch((error) => {
            throw s3Refusal(error, commandName) ?? fromServer('storage', error);
          }),
      { step: 'initialize', priority: 'high' },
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

  async remove(path: string, abortSignal?: AbortSignal): Promise<void> {
    const request = new DeleteObjectCommand({ Bucket: this.bucket, Key: path });
    // Amazon says nothing of a key that is gone, but Google's storage does.
    await this.s3.send(request, { abortSignal }).catch((error) => {
      if (error.code !== 'file_not_found') throw error;
    });
  }

  async *list(folder: string, abortSignal?: AbortSignal): AsyncGenerator<ListedFile[]> {
    const request = { Bucket: this.bucket, Prefix: `${folder}/`, Delimiter: '/' };
    for await (const { Contents = [] } of paginateListObjectsV2({ client: this.s3 }, request, {
      abortSignal,
    })) {
      yield Contents.map(({ Key = '', ETag = '', Size = 0, LastModified }) => ({
        name: Key.slice(request.Prefix.length),
        version: ETag,
        size: Size,
        modifiedMs: LastModified?.getTime() ?? 0,
        // An object appears only once its upload has ended.
        whole: true,
      }));
    }
  }

  // A list, because the answer to a HEAD has no body to say what is wrong.
  async check(abortSignal?: AbortSignal): Promise<void> {
    const request = new ListObjectsV2Command({
      Bucket: this.bucket,
      Prefix: 'private/friendmap-check/',
      MaxKeys: 1,
    });
    await this.s3.send(request, { abortSignal });
  }

  private async get(
    path: string,
    version?: string,
    abortSignal?: AbortSignal,
  ): Promise<GetObjectCommandOutput> {
    if (path === '') throw new JobError('file_not_found');
    return this.s3.send(new GetObjectCommand({ Bucket: this.bucket, Key: path, IfMatch: version }), {
      abortSignal,
    });
  }
}

/** A bucket with Object Lock takes no file or part without a checksum, and MD5 is the one that all servers know. */
function withChecksum(input: PutObjectCommandInput): PutObjectCommandInput {
  if (!(input.Body instanceof Uint8Array)) return input;
  return { ...input, ContentMD5: createHash('md5').update(input.Body).digest('base64') };
}
