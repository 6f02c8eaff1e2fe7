import { DefaultLogger, type LogEntry, makeTelemetryFilterString, Runtime } from '@temporalio/worker';
import { WrongSetting } from '../runtime/errors.js';
import { log, logStrayOutput } from '../runtime/log.js';
import type { Settings } from '../runtime/settings.js';

const LEVELS = { TRACE: 'trace', DEBUG: 'debug', INFO: 'info', WARN: 'warn', ERROR: 'error' } as const;

function forward({ level, message, meta: { taskToken: _, ...meta } = {} }: LogEntry): void {
  log[LEVELS[level]](meta, message);
}

/** Sends Temporal's logs to ours and, with METRICS_PORT, serves its metrics and ours for Prometheus. */
export function installTelemetry({ HEALTH_HOST, METRICS_PORT }: Settings): Runtime {
  logStrayOutput();
  const host = HEALTH_HOST.includes(':') ? `[${HEALTH_HOST}]` : HEALTH_HOST;
  const prometheus = {
    bindAddress: `${host}:${METRICS_PORT}`,
    countersTotalSuffix: true,
    histogramBucketOverrides: {
      friendmap_job_duration_seconds: [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000],
      friendmap_api_request_duration_seconds: [0.03, 0.1, 0.3, 1, 3, 10, 30],
    },
  };
  const telemetryOptions = {
    logging: { filter: makeTelemetryFilterString({ core: 'WARN', other: 'ERROR' }), forward: {} },
    metrics: METRICS_PORT ? { prometheus } : undefined,
  };
  const logger = new DefaultLogger('TRACE', forward);
  try {
    return Runtime.install({ shutdownSignals: [], logger, telemetryOptions });
  } catch (error) {
    if (!METRICS_PORT) throw error;
    throw new WrongSetting(
      'METRICS_PORT cannot be listened on: it must be free, and HEALTH_HOST an IP address',
    );
  }
}
