import { once } from 'node:events';
import { describeError } from '../../runtime/errors.js';
import { partsOf } from '../../runtime/features.js';
import { asWrongSetting } from '../../runtime/refusals.js';
import type { Services } from '../../runtime/services.js';
import type { Context } from '../action.js';
import { EXIT } from '../output.js';
import { examineDatabase } from './database.js';
import { type DoctorSection, type Finding, failure, PATIENCE_MS } from './finding.js';
import { examineQueues, examineTemporal } from './servers.js';
import { examineStorage } from './storage.js';

const SERVERS: DoctorSection[] = [
  { name: 'Postgres', settings: 'DATABASE_URL', examine: examineDatabase },
  { name: 'Temporal', settings: 'TEMPORAL_ADDRESS and TEMPORAL_TLS_*', examine: examineTemporal },
  { name: 'Storage', settings: 'S3_BUCKET and AWS_*, or STORAGE_DIR', examine: examineStorage },
  { name: 'RabbitMQ', settings: 'AMQP_URL', examine: examineQueues },
];

const MARKS = { ok: 'ok  ', remark: 'note', failure: 'FAIL' };

export async function doctor({ services, out }: Context): Promise<number> {
  const reports = [...SERVERS, ...partsOf('doctor')].map(async (server) =>
    (await examine(server, services)).map((finding) => ({ server: server.name, ...finding })),
  );
  const findings = (await Promise.all(reports)).flat();
  const failures = findings.filter(({ level }) => level === 'failure').length;

  const lines = findings.flatMap(({ server, level, message, cure }) => [
    `${MARKS[level]}  ${server}: ${message}`,
    ...(cure ? [`      → ${cure}`] : []),
  ]);
  const verdict = failures === 0 ? 'friendmap has all that it needs.' : `${failures} to mend.`;
  out.result({ ok: failures === 0, findings }, [...lines, '', verdict]);
  return failures === 0 ? EXIT.done : EXIT.failed;
}

async function examine(server: DoctorSection, services: Services): Promise<Finding[]> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const outOfPatience = once(signal, 'abort').then(() => Promise.reject(signal.reason));
  try {
    return await Promise.race([server.examine(services, signal), outOfPatience]);
  } catch (error) {
    const wrong = asWrongSetting(error);
    if (wrong) return [failure(wrong.message, 'Correct that, and run "friendmap doctor" again')];
    const what = signal.aborted ? `within ${PATIENCE_MS / 1000} seconds` : `(${describeError(error)})`;
    return [failure(`No usable answer ${what}`, `Check that it is running, and ${server.settings}`)];
  }
}
