// Says which options a job runs with. Nothing else merges them.
import type { ImportOptions, JobOptions } from './spec.js';

/** From the weakest to the strongest. */
interface OptionSources {
  /** MESSAGE_LANGUAGE and DUPLICATES. Left out, a start would fill them in. */
  defaults?: JobOptions;
  /** Those that the job was made with. */
  job?: JobOptions;
  /** Those of the latest request for a check. */
  checkRequest?: JobOptions;
  /** Of a check or an import that has settled them. They stand in for all of the above, which may have changed. */
  run?: ImportOptions;
  /** Those of this start or queue message. */
  given?: ImportOptions;
}

export function optionsToRun({ defaults, job, checkRequest, run, given }: OptionSources): ImportOptions {
  const { dryRun: _, ...settled }: ImportOptions = run ?? { ...defaults, ...job, ...checkRequest };
  return {
    ...settled,
    ...Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== undefined)),
  };
}
