import { buildLookup } from './mapping/build-lookup.js';
import { finalizeJob } from './mapping/finalize-job.js';
import { claimJob, loadJob } from './mapping/load-job.js';
import { processChunks } from './mapping/process-chunks.js';
import { uploadErrorLog } from './mapping/upload-error-log.js';
import { postWebhook } from './post-webhook.js';
import { checkTurn, mayRun, recordPause } from './run/control.js';
import type { Dependencies } from './run/dependencies.js';
import { type Activity, asActivity, type Step } from './run/step.js';
import { purgeExpired } from './upkeep/purge-expired.js';
import { resendLostStarts } from './upkeep/resend-lost-starts.js';
import { restartOrphans } from './upkeep/restart-orphans.js';
import { sendLostWebhooks } from './upkeep/send-lost-webhooks.js';
import { sideBySide } from './upkeep/side-by-side.js';
import { storeDelayedLogs } from './upkeep/store-delayed-logs.js';

type StepTable = Record<string, Step>;

/** What the core, or a feature, gives a worker to do. */
export interface Steps {
  /** They begin a run, and a fault in one ends it. */
  loading?: StepTable;
  /** They read a file or work through chunks, and a fault in one ends its run. */
  long?: StepTable;
  /** They are tried again whatever happens. */
  short?: StepTable;
  /** Done every UPKEEP_SECONDS. Each gives the number of things that it has dealt with. */
  upkeep?: Record<string, (deps: Dependencies) => Promise<number>>;
}

export const coreSteps = {
  loading: { loadJob },
  long: { buildLookup, processChunks },
  short: { claimJob, uploadErrorLog, finalizeJob, checkTurn, recordPause, mayRun, postWebhook },
  upkeep: {
    restarted: restartOrphans,
    starts: resendLostStarts,
    webhooks: sendLostWebhooks,
    logs: storeDelayedLogs,
    purged: purgeExpired,
  },
};

export function createActivities(deps: Dependencies, all: Steps[]): Record<string, Activity> {
  const tasks = all.flatMap(({ upkeep = {} }) => Object.entries(upkeep));
  const upkeep = (): Promise<Record<string, number>> => sideBySide(tasks, deps);
  const activities = [...all, { short: { upkeep } }].flatMap((steps: Steps) =>
    (['loading', 'long', 'short'] as const).flatMap((role) =>
      Object.entries(steps[role] ?? {}).map(([name, step]) => [name, asActivity(deps, step, role)]),
    ),
  );
  return Object.fromEntries(activities);
}
