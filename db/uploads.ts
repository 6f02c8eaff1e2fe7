import type { Sql } from './database.js';

export interface Upload {
  id: string;
  accountId: number;
  path: string;
  fileName: string;
}

const COLUMNS = 'id, account_id as "accountId", path, file_name as "fileName"';

export async function insertUpload(sql: Sql, { id, accountId, path, fileName }: Upload): Promise<void> {
  await sql.run('insert into friendmap.upload (id, account_id, path, file_name) values ($1, $2, $3, $4)', [
    id,
    accountId,
    path,
    fileName,
  ]);
}

export function findUpload(sql: Sql, accountId: number, id: string): Promise<Upload | undefined> {
  return sql.first(
    `select ${COLUMNS} from friendmap.upload where account_id = $1 and id = $2 and not is_forgotten`,
    [accountId, id],
  );
}

export async function deleteUpload(sql: Sql, id: string): Promise<void> {
  await sql.run('delete from friendmap.upload where id = $1', [id]);
}
