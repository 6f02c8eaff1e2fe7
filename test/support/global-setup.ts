import { rm } from 'node:fs/promises';
import type { ProvidedContext } from 'vitest';
import type { TestProject } from 'vitest/node';
import {
  findChromium,
  findPgBouncer,
  scratchDir,
  startPostgres,
  startRabbitMq,
  startS3,
  startTemporal,
} from '../../dev/servers/index.js';
import { Site } from '../../dev/site/site.js';

declare module 'vitest' {
  interface ProvidedContext {
    servers: Record<string, string>;
    /** The name of a migrated database on that Postgres, for sites to copy. */
    template: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const dir = scratchDir('test');
  const starts = [startPostgres(dir), startTemporal(dir), startRabbitMq(dir), startS3(dir)];
  // Installed now, so that no test's time limit pays for it. Without one, only its own tests fail.
  await Promise.allSettled([...starts, findPgBouncer(), findChromium()]);

  const outcomes = await Promise.allSettled(starts);
  const servers = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  const failures = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  const stopAll = (): Promise<unknown> => Promise.all(servers.map((server) => server.stop()));
  if (failures.length > 0) {
    await stopAll();
    throw new Error(failures.map((failure) => failure.message).join('\n'));
  }

  const env: ProvidedContext['servers'] = Object.assign({}, ...servers.map((server) => server.env));
  const template = await Site.create(env);
  project.provide('servers', env);
  project.provide('template', template.name);
  return async () => {
    await template.close();
    await stopAll();
    // After a failed run the servers' logs stay.
    if (!process.exitCode) await rm(dir, { recursive: true });
  };
}
