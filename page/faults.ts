// A fault in a marketer's terms. Most are worded as the server words them; a few of those speak to programmers.
import { type Code, type Message, publicCode, say } from '../words/index.js';
import type { Shop } from './shop.js';
import { targetLabel } from './targets.js';
import type { Words } from './words/index.js';
import type { Lookup, OptionWords } from './words/shapes.js';

interface Params {
  line?: number;
  job?: number;
  target?: string;
  targets?: unknown;
  option?: string;
  needs?: string;
  choice?: string;
  column?: string;
  status?: string;
  rows?: number[];
  friends?: number;
}

const FOR_ADMINISTRATOR =
  /^(internal_error|invalid_input(?!\.saved_name)|storage_|database_|unsupported_media_type|body_too_large|check_outdated\.unreadable)/;
/** Their `job` is another one, which the user may want to look at. */
const ABOUT_ANOTHER_JOB = /^(already_imported|unclear_orders|later_job)/;

/** The request came too late, and nothing is wrong. */
export const TOO_LATE = /^(job_started|not_running\.ended)/;

/** By code, or by public code. */
const REWORDED: Record<string, ((t: Words['problems'], params: Params, shop: string) => string) | undefined> =
  {
    unavailable: (t) => t.unavailable,
    job_started: (t) => t.movedOn,
    'not_running.ended': (t) => t.movedOn,
    not_found: (t) => t.noSuchPage,
    job_not_found: (t, _, shop) => t.noSuchImport(shop),
    'check_outdated.spec': (t) => t.otherCheck,
    'check_outdated.no_check': (t) => t.otherCheck,
    'unreadable_encoding.misfit': (t, { line = 1 }) => t.misfit(line),
    saved_import_not_found: (t, _, shop) => t.noSuchSavedImport(shop),
    later_file: (t) => t.laterFile,
    changes_expired: (t) => t.changesGone,
    changes_unknown: (t) => t.changesGone,
    unreadable_encoding: (t) => t.unreadable,
  };

/** The server's words for these name options. */
const STOPS: Partial<Record<Code, (t: Words['stops'], params: Required<Params>) => string>> = {
  'unclear_orders.repeated': (t, { column, rows }) => t.repeated(column, rows),
  'unclear_orders.cancelled': (t, { column, status }) => t.cancelled(column, status),
  'unclear_orders.without_ids': (t, { job, target }) => t.withoutIds(job, target),
  'unclear_orders.other_ids': (t, { job, target }) => t.otherIds(job, target),
  already_imported: (t, { job, target }) => t.sameFile(job, target),
  'already_imported.alike': (t, { job, target, friends }) => t.alike(job, target, friends),
  'already_imported.no_notes': (t, { target }) => t.noNotes(target),
  'invalid_mapping.per_counts': (t, { target }) => t.perCounts(target),
  'invalid_mapping.as_of_sets': (t, { target }) => t.asOfSets(target),
  'invalid_mapping.as_of_once': (t, { target }) => t.asOfOnce(target),
  'invalid_mapping.as_of_counts': (t, { target }) => t.asOfCounts(target),
  'invalid_mapping.exclusive_gives': (t, { target }) => t.exclusiveGives(target),
  'invalid_mapping.exclusive_refunds': (t) => t.exclusiveRefunds,
};

export function wordFault(
  t: Words,
  shop: Shop | undefined,
  fault: Message,
): { text: string; forAdministrator?: string; otherJob?: number } {
  const { code } = fault;
  const params: Params = fault.params ?? {};
  if (FOR_ADMINISTRATOR.test(code))
    return { text: t.problems.notYourFile, forAdministrator: say(fault, t.language) };
  const reword = REWORDED[code] ?? REWORDED[publicCode(code)];
  if (reword) return { text: reword(t.problems, params, shop?.name ?? '') };
  const labelled = withLabels(t, shop, params);
  return {
    text: STOPS[code]?.(t.stops, labelled as Required<Params>) ?? say({ code, params: labelled }, t.language),
    otherJob: ABOUT_ANOTHER_JOB.test(code) ? params.job : undefined,
  };
}

/** Targets and options go by the names that the form gives them. */
function withLabels(t: Words, shop: Shop | undefined, params: Params): Params {
  const { target, option = '', needs = '', choice = '' } = params;
  const options: Record<string, OptionWords | undefined> = t.mappingOptions;
  return {
    ...params,
    target: target && targetLabel(t, shop?.targets, target),
    targets: Array.isArray(params.targets)
      ? params.targets.map((each) => (each?.target ? withLabels(t, shop, each) : each))
      : params.targets,
    option: options[option]?.label ?? option,
    needs: options[needs]?.label ?? needs,
    choice: (options[option]?.choices as Lookup | undefined)?.[choice] ?? choice,
  };
}
