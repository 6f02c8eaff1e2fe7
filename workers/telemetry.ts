import { type LogLevel, type LogMetadata, makeTelemetryFilterString, Runtime } from '@temporalio/worker';
import { WrongSetting } from '../runtime/errors.js';
import { log, logStrayOutput } from '../runtime/log.js';
import type { Settings } from '../runtime/settings.js';

const LEVELS = { TRACE: 'trace', DEBUG: 'debug', INFO: 'info', WARN: 'warn', ERROR: 'error' } as const;

function forward(level: LogLevel, message: string, { taskToken: _, ...meta }: LogMetadata = {}): void {
  log[LEVELS[level]](meta, message);
}

/** Sends Temporal's logs to ours and, with METRICS_PORT, serves its metrics and ours for Prometheus. */
export function installTelemetry(settings: Settings): Runtime {
  logStrayOutput();
  try {
    return installRuntime(settings);
  } catch (error) {
    if (!settings.METRICS_PORT) throw error;
    throw new WrongSetting(
      'METRICS_PORT cannot be listened on: it must be free, and HEALTH_HOST an IP address',
    );
  }
}

function installRuntime({ HEALTH_HOST, METRICS_PORT }: Settings): Runtime {
  const host = HEALTH_HOST.includes(':') ? `[${HEALTH_HOST}]` : HEALTH_HOST;
  const prometheus = {
    bindAddress: `${host}:${METRICS_PORT}`,
    countersTotalSuffix: true,
    histogramBucketOverrides: {
      friendmap_job_duration_seconds: [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000],
    },
  };
  return Runtime.install({
    shutdownSignals: [],
    logger: {
      log: forward,
      trace: (message, meta) => forward('TRACE', message, meta),
      debug: (message, meta) => forward('DEBUG', message, meta),
      info: (message, meta) => forward('INFO', message, meta),
      warn: (message, meta) => forward('WARN', message, meta),
      error: (message, meta) => forward('ERROR', message, meta),
    },
    telemetryOptions: {
      logging: { filter: makeTelemetryFilterString({ core: 'WARN', other: 'ERROR' }), forward: {} },
      metrics: METRICS_PORT ? { prometheus } : undefined,
    },
  });
}
