import { getStaging, type Staging } from '../../db/chunks/staging.js';
import type { Sql } from '../../db/database.js';
import { commonestFaultyValues } from '../../db/reports/faulty-values.js';
import { readPreview } from '../../db/reports/preview.js';
import type { Run } from '../../db/runs/runs.js';
import { readTally } from '../../db/runs/tally.js';
import { SEPARATORS } from '../../rules/cells/separators.js';
import { provenDateOrder } from '../../rules/columns/evidence.js';
import { targetName } from '../../rules/plan/plan.js';
import { validationOf } from '../../rules/stats.js';
import type { JobStats, Validation } from '../../vocabulary/reports.js';

/** What a dry run that has closed found. */
export async function readValidation(sql: Sql, run: Run, stats: JobStats): Promise<Validation> {
  return validationOf(stats, await readTally(sql, run.id), run.plan, {
    reading: readingOf(run, await getStaging(sql, run.id)),
    changes: await readPreview(sql, run.id),
    faultyValues: await commonestFaultyValues(sql, run.id),
  });
}

function readingOf({ plan }: Run, staging: Staging | undefined): Validation['reading'] {
  const dateOrders = (plan?.mappings ?? []).flatMap(({ column, dateOrder }, position) => {
    const order = dateOrder ?? provenDateOrder(staging?.findings?.evidence[position] ?? {});
    return order ? [[column, order]] : [];
  });
  const separators = (plan?.mappings ?? []).flatMap(({ target }, position) => {
    const seen = SEPARATORS.filter(
      ({ name }) => name === 'comma' || staging?.findings?.evidence[position]?.[name],
    );
    return seen.length > 1 ? [[targetName(target), seen.map(({ separator }) => separator)]] : [];
  });
  const { sheet, headerRow, signs, statuses } = staging?.layout ?? {};
  return {
    sheet,
    headerRow,
    dateOrders: Object.fromEntries(dateOrders),
    signs,
    statuses,
    separators: separators.length > 0 ? Object.fromEntries(separators) : undefined,
  };
}
