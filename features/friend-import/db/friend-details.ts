// A friend import's details. The CMS's table has no column for the row, so a detail's id carries it.

import { createHash } from 'node:crypto';
import { inBatches, textArray } from '../../../db/bulk.js';
import type { Database, Sql, Transaction } from '../../../db/database.js';
import { type Language, say } from '../../../words/index.js';
import { DETAIL_STATUSES } from '../kind.js';
import { type Detail, keptText } from '../rules/details.js';

const ROW_DIGITS = 8;
const POSITION_DIGITS = 4;

/**
 * An id is a UUID whose first four groups are the same for a whole import. The last is the row and the position
 * in it, so ids sort in file order: that of row 300 ends in `-0000012c0000`.
 */
function idPrefix(importId: number): string {
  const hash = createHash('sha256').update(`friendmap details ${importId}`).digest('hex');
  return `${hash.slice(0, 8)}-${hash.slice(8, 12)}-4${hash.slice(12, 15)}-a${hash.slice(15, 18)}-`;
}

function hex(number: number, digits: number): string {
  return number.toString(16).padStart(digits, '0');
}

/** The bounds of an import's ids, and the row that one of them carries. */
export function detailIds(importId: number): { low: string; high: string; rowOf(id: string): number | null } {
  const prefix = idPrefix(importId);
  return {
    low: prefix + '0'.repeat(ROW_DIGITS + POSITION_DIGITS),
    high: prefix + 'f'.repeat(ROW_DIGITS + POSITION_DIGITS),
    rowOf: (id) =>
      id.startsWith(prefix) ? Number.parseInt(id.slice(prefix.length, -POSITION_DIGITS), 16) : null,
  };
}

/** One status at a time: as a plain parameter it fits the CMS's enum, whatever that type is called. */
export async function insertDetails(
  tx: Transaction,
  { importId, language }: { importId: number; language: Language },
  details: Detail[],
): Promise<void> {
  for (const status of DETAIL_STATUSES) {
    const some = details.filter((detail) => detail.status === status);
    if (some.length === 0) continue;
    await tx.run(
      `insert into ${tx.cms('line_user_import_detail')}
         (id, import_id, status, line_user_id, line_user_profile, error_message)
       select ($3 || unnest($4::text[]))::uuid, $1, $2,
         unnest($5::text[]), unnest($6::text[])::jsonb, unnest($7::text[])`,
      [
        importId,
        status,
        idPrefix(importId),
        textArray(
          some.map(({ listed }) => hex(listed.row, ROW_DIGITS) + hex(listed.position, POSITION_DIGITS)),
        ),
        textArray(some.map(({ listed }) => keptText(listed))),
        textArray(some.map(({ profile }) => profile && JSON.stringify(profile))),
        textArray(some.map(({ message }) => message && say(message, language))),
      ],
    );
  }
}

export async function deleteDetails(sql: Sql, importId: number): Promise<void> {
  await sql.run(`delete from ${sql.cms('line_user_import_detail')} where import_id = $1::bigint`, [importId]);
}

const DETAILS_AT_ONCE = 10_000;

/** The imports whose details name the person. Postgres sends only ids that end alike, and cells that were no id. */
export async function importsNaming(
  db: Database,
  importIds: number[],
  person: { userIds: string[]; isIn(text: string): boolean },
): Promise<number[]> {
  const text = `select import_id as id, line_user_id as listed from ${db.cms('line_user_import_detail')}
                where import_id = any($2::bigint[])
                  and (lower(right(line_user_id, 3)) = any($1) or status::text in ('error_format', 'new'))`;
  const values = [person.userIds.map((id) => id.slice(-3)), importIds];
  const found = new Set<number>();
  await db.transaction(
    async (tx) => {
      for await (const batch of inBatches<{ id: number; listed: string }>(tx, DETAILS_AT_ONCE, text, values))
        for (const { id, listed } of batch) if (person.isIn(listed)) found.add(id);
    },
    { settings: { statement_timeout: '0', idle_in_transaction_session_timeout: '5min' } },
  );
  return [...found].sort((a, b) => a - b);
}
