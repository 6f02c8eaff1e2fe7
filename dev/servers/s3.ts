import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { freshFolder } from './folders.js';
import { freePort, LOOPBACK } from './ports.js';
import { findOrInstall, type Program } from './programs.js';
import { type Server, startServer } from './server.js';

type S3Env = Record<
  'S3_BUCKET' | 'AWS_ENDPOINT_URL_S3' | 'AWS_REGION' | 'AWS_ACCESS_KEY_ID' | 'AWS_SECRET_ACCESS_KEY',
  string
>;

const MINIO: Program = { name: 'minio', conda: 'minio-server', emulable: true, brew: 'minio' };

/** MinIO, with one empty bucket. Only when it is given a region does it refuse any other. */
export async function startS3(dir: string, { region }: { region?: string } = {}): Promise<Server<S3Env>> {
  const minio = await findOrInstall(MINIO);
  const port = await freePort();
  const home = freshFolder(dir, 's3');
  const env = {
    S3_BUCKET: 'friendmap',
    AWS_ENDPOINT_URL_S3: `http://${LOOPBACK}:${port}`,
    AWS_REGION: region ?? 'us-east-1',
    AWS_ACCESS_KEY_ID: 'friendmap',
    AWS_SECRET_ACCESS_KEY: randomBytes(16).toString('hex'),
  };
  return startServer(port, env, {
    name: 'MinIO',
    command: [minio, 'server', join(home, 'data'), '--address', `${LOOPBACK}:${port}`],
    env: {
      HOME: home,
      MINIO_ROOT_USER: env.AWS_ACCESS_KEY_ID,
      MINIO_ROOT_PASSWORD: env.AWS_SECRET_ACCESS_KEY,
      MINIO_SITE_REGION: region ?? '',
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
    },
    cwd: home,
    logFile: join(dir, 's3.log'),
    probe: () => ensureBucket(env),
  });
}

async function ensureBucket(env: S3Env): Promise<void> {
  const client = new S3Client({
    endpoint: env.AWS_ENDPOINT_URL_S3,
    region: env.AWS_REGION,
    credentials: { accessKeyId: env.AWS_ACCESS_KEY_ID, secretAccessKey: env.AWS_SECRET_ACCESS_KEY },
    forcePathStyle: true,
    maxAttempts: 1,
  });
  try {
    await client.send(new CreateBucketCommand({ Bucket: env.S3_BUCKET }));
  } catch (error) {
    if ((error as Error).name !== 'BucketAlreadyOwnedByYou') throw error;
  } finally {
    client.destroy();
  }
}
