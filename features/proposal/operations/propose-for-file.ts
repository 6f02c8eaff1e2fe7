// Chooses the sheet that a proposal is for.
import type { Preview } from '../../../files/preview.js';
import { columnName } from '../../../rules/text.js';
import type { Services } from '../../../runtime/services.js';
import type { JobError } from '../../../vocabulary/faults.js';
import type { FileOptions } from '../../../vocabulary/spec.js';
import { message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { Proposal } from '../schemas.js';
import { Study } from './study.js';

/** Each one that is tried may cost a look-up among the account's friends. */
const MOST_SHEETS = 20;

type Chosen = Parameters<Study['propose']>[0] & Pick<FileOptions, 'sheet'>;
type Proposed = { table: Preview; study: Study; proposal: Proposal };
type Unreadable = { fault: JobError; sheets: string[] };

/** For the chosen sheet, or else the first visible one that has a key. If none has, for the first. */
export async function proposeForFile(
  services: Services,
  accountId: number,
  read: (sheet: FileOptions['sheet']) => Promise<Preview>,
  { sheet: chosenSheet, ...chosen }: Chosen,
): Promise<Proposed | Unreadable> {
  const proposeFor = async (table: Preview): Promise<Proposed | Unreadable> => {
    if (table.fault) return { fault: table.fault, sheets: table.sheets };
    const study = await Study.of(services, accountId, table);
    return { table, study, proposal: await study.propose(chosen) };
  };
  const firstTable = await read(chosenSheet);
  const first = await proposeFor(firstTable);
  if (chosenSheet || hasKey(first)) return first;

  for (const sheet of firstTable.visibleSheets?.slice(1, MOST_SHEETS) ?? []) {
    const later = await proposeFor(await read(sheet));
    if (!hasKey(later)) continue;
    later.proposal.options.sheet = sheet;
    later.proposal.reasons.unshift(message('proposed.sheet', { sheet: clip(sheet) }));
    return later;
  }
  return first;
}

/** A key that the user gave is proposed whether or not the sheet has its column. */
function hasKey(tried: Proposed | Unreadable): tried is Proposed {
  if ('fault' in tried || !tried.proposal.uniqueKey) return false;
  return tried.table.header.map(columnName).includes(columnName(tried.proposal.uniqueKey.csvColumn));
}
