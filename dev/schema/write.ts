// Behind `npm run schema`: migrates a Postgres of its own, and writes db/schema.sql.
import { rm, writeFile } from 'node:fs/promises';
import { Database } from '../../db/database.js';
import { migrate } from '../../db/migrate.js';
import { scratchDir, startPostgres } from '../servers/index.js';
import { describeSchema } from './describe.js';

const dir = scratchDir('schema');
const postgres = await startPostgres(dir);
const url = postgres.env.DATABASE_URL;
const db = new Database({ url, cmsSchema: 'public', connections: 1, onLostConnection: () => {} });
try {
  await migrate(db);
  await writeFile(new URL('../../db/schema.sql', import.meta.url), await describeSchema(db));
} finally {
  await db.close();
  await postgres.stop();
  await rm(dir, { recursive: true });
}
