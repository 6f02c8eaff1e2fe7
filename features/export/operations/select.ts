import { readCatalog } from '../../../db/cms/accounts.js';
import type { Job } from '../../../db/cms/jobs.js';
import { isUnfinished } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { RETENTION_DAYS } from '../../../db/runs/retention.js';
import { requireAccount, requireJob } from '../../../operations/jobs.js';
import { localeOf } from '../../../operations/plan.js';
import { readGiven } from '../../../rules/cells/read.js';
import type { Locale, Mapping } from '../../../rules/plan/plan.js';
import { targetName } from '../../../rules/plan/plan.js';
import { BUILT_IN_KEYS, resolveKeyField, resolveTarget } from '../../../rules/plan/targets.js';
import { createKeyReader } from '../../../rules/rows/keys.js';
import { isBlank } from '../../../rules/text.js';
import type { Services } from '../../../runtime/services.js';
import { Fault, WrongCall } from '../../../vocabulary/faults.js';
import type { Wanted } from '../db/conditions.js';
import type { Selection } from '../db/friends.js';
import { importingRuns, matchedIds } from '../db/matched.js';
import type { Choice } from '../schemas.js';

/** Checks a choice of friends against its account. */
export async function selectionOf(
  { db, settings }: Services,
  accountId: number,
  choice: Choice,
): Promise<Selection> {
  await requireAccount(db, accountId);
  const matched = choice.jobId
    ? await matchedBy(db, await requireJob(db, choice.jobId, accountId))
    : undefined;
  const catalog = await readCatalog(db, accountId, [...settings.WRITABLE_FIELDS, ...BUILT_IN_KEYS]);
  const locale = localeOf(settings);
  const wanted = new Map<string, Wanted>();
  for (const { target: name, value } of choice.where ?? []) {
    const resolved = resolveTarget(name, catalog);
    const known = wanted.get(targetName(resolved.target)) ?? { ...resolved, values: [] };
    known.values.push(...readWanted(resolved, String(value), locale));
    wanted.set(targetName(resolved.target), known);
  }
  const shared = choice.shared ? { column: '', ...resolveKeyField(choice.shared, catalog) } : undefined;
  return { accountId, locale, matched, where: [...wanted.values()], shared };
}

async function matchedBy(sql: Sql, job: Job): Promise<string> {
  if (isUnfinished(job)) throw new WrongCall('job_unfinished.export', { job: job.id });
  const runs = await importingRuns(sql, job.id);
  if (runs.length === 0) throw new WrongCall('matches_gone.not_run', { job: job.id });
  if (runs.some(({ isPurged }) => isPurged))
    throw new WrongCall('matches_gone', { job: job.id, days: RETENTION_DAYS });
  return matchedIds(runs);
}

/** A value that the target cannot hold is refused, as it would choose nobody without a word. */
function readWanted(
  resolved: ReturnType<typeof resolveTarget>,
  text: string,
  locale: Locale,
): Wanted['values'] {
  if (isBlank(text)) return [null];
  const { kind, target } = resolved;
  const mapping: Mapping = { ...resolved, column: '', mode: 'set', maxLength: undefined };
  const read =
    kind === 'phone' || kind === 'email'
      ? createKeyReader({ kind }, locale)(text)
      : readGiven(mapping, locale, kind === 'list' ? [text] : text);
  const values = read instanceof Fault ? [] : [read ?? []].flat().map(String);
  if (values.length === 0) throw new WrongCall('invalid_input.where_value', { target: targetName(target) });
  return values;
}
