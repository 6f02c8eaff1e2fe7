import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { readCatalog } from '../../../db/cms/accounts.js';
import { requireAccount } from '../../../operations/jobs.js';
import { ID_HEADING, stampHeading, TAG_LENGTH } from '../../../rules/exported/format.js';
import type { Target } from '../../../rules/plan/plan.js';
import { parseTarget } from '../../../rules/plan/targets.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { Language } from '../../../words/index.js';
import { message, say } from '../../../words/index.js';
import type { IdPage } from '../db/friends.js';
import { listChosen, readPage } from '../db/friends.js';
import { recordExport } from '../db/records.js';
import { writeCsv } from '../formats/csv.js';
import type { Sheet } from '../formats/sheet.js';
import { writeWorkbook } from '../formats/workbook.js';
import { columnsOf } from '../rules/columns.js';
import type { Choice, ExportFormat, ExportRecord } from '../schemas.js';
import { selectionOf } from './select.js';

/** The most that each can be used with: a sheet's rows below its header, and the ids of one audience file. */
const MOST_FRIENDS: Partial<Record<ExportFormat, number>> = { xlsx: 1_048_575, ids: 1_500_000 };

const PAGES_AHEAD = 2;

export interface ExportRequest extends Choice {
  format: ExportFormat;
  by?: string;
  /** Of the headings. */
  language: Language;
}

/** Chooses the friends and records the export. They are read only as the file is. */
export async function openExport(
  services: Services,
  accountId: number,
  { format, by, language, ...choice }: ExportRequest,
  signal?: AbortSignal,
): Promise<{ record: ExportRecord; file: Readable }> {
  const { db, settings } = services;
  const selection = await selectionOf(services, accountId, choice);
  const pages = await listChosen(db, selection, signal);
  const friends = pages.reduce((sum, { count }) => sum + count, 0);
  const most = MOST_FRIENDS[format] ?? Infinity;
  if (friends > most)
    throw new WrongCall(format === 'xlsx' ? 'too_many_friends' : 'too_many_friends.ids', { friends, most });

  const chosen = { ...choice, where: choice.where && [...new Set(choice.where.map(({ target }) => target))] };
  const facts = { by: by ?? null, friends, format, chosen };
  const read = (targets: Target[]): AsyncGenerator<Buffer> =>
    readingAhead(pages, (page) => readPage(db, selection, targets, page));
  // LINE's audience upload takes no header and no byte order mark, so Postgres's lines are the file.
  if (format === 'ids')
    return {
      record: await recordExport(db, accountId, facts),
      file: Readable.from(read([]), { objectMode: false }),
    };

  const columns = columnsOf(await readCatalog(db, accountId, settings.WRITABLE_FIELDS), language);
  const { hash } = await requireAccount(db, accountId);
  const tag = createHash('sha256')
    .update(JSON.stringify([accountId, hash, columns]))
    .digest('hex')
    .slice(0, TAG_LENGTH);
  const record = await recordExport(db, accountId, facts, { tag, columns });
  const sheet: Sheet = {
    header: [
      ID_HEADING,
      ...columns.map(({ heading }) => heading),
      stampHeading(tag, say(message('heading.stamp'), language)),
    ],
    tag,
    columns,
    pages: read(columns.map(({ target }) => parseTarget(target))),
  };
  return { record, file: format === 'xlsx' ? writeWorkbook(sheet, friends) : writeCsv(sheet) };
}

/** Postgres works on the next pages while this one is written. */
async function* readingAhead(
  pages: IdPage[],
  read: (page: IdPage) => Promise<Buffer>,
): AsyncGenerator<Buffer> {
  const asked: Promise<Buffer>[] = [];
  for (const page of pages) {
    const next = read(page);
    // It fails where it is awaited, or never if the reader has left.
    next.catch(() => {});
    if (asked.push(next) > PAGES_AHEAD) yield await (asked.shift() as Promise<Buffer>);
  }
  yield* asked;
}
