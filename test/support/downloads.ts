import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { NotesFormat } from '../../files/error-log/notes.js';
import { reworded } from '../../files/error-log/reword.js';
import { editRows, readLog } from '../../files/error-log/stored.js';
import { writeLog } from '../../files/error-log/write.js';

/** A stored log, as a page in the other language than its job's downloads it. */
export async function wordedLog(log, language) {
  const { header, batches } = await readLog(Readable.from([log]));
  const format = new NotesFormat(header);
  const worded = editRows(batches, (row) => ({ ...row, message: reworded(row, header, format, language) }));
  return String(await buffer(writeLog({ header, batches: worded }, language, { forPeople: true })));
}
