// What an operator does, for tests.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { afterAll, beforeAll, inject, onTestFinished, vi } from 'vitest';
import '../../features/index.js';
import { scratchDir, startPgBouncer } from '../../dev/servers/index.js';
import { Site } from '../../dev/site/site.js';
import { Services } from '../../runtime/services.js';
import { readSettings } from '../../runtime/settings.js';

export const ROLE = 'friendmap_app';

export function projectFile(path) {
  return readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
}

/** A site with an empty database. The role is the server's, so other test files may have created it. */
export async function emptySite(settings = {}) {
  const site = await Site.create(inject('servers'), settings, { migrate: false });
  await site.sql(
    `do $$ begin create role ${ROLE} login; exception when duplicate_object or unique_violation then end $$`,
  );
  return site;
}

/** An empty site that ends with the test, after the given SQL has run. */
export async function siteWith(...scripts) {
  const site = await emptySite();
  onTestFinished(() => site.close());
  for (const script of scripts) await site.sql(script);
  return site;
}

/** friendmap's connections in this process, until the test ends. */
export function servicesOf(site, settings = {}) {
  const env = { ...site.env, ...settings };
  // The SDKs of AWS and Temporal read the environment themselves.
  for (const name of Object.keys(env).filter((name) => /^(AWS|TEMPORAL)_/.test(name)))
    vi.stubEnv(name, env[name]);
  const services = new Services(readSettings(env));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return services.close();
  });
  return services;
}

/** `url` with other parts, named as `URL` names them. */
export function changed(url, parts) {
  return Object.assign(new URL(url), parts).href;
}

export function asRole(site, parts = {}) {
  return { DATABASE_URL: changed(site.env.DATABASE_URL, { username: ROLE, ...parts }) };
}

/** A folder for the test file. Use `.path` inside tests and hooks only. */
export function useFolder(name) {
  const folder = { path: '' };
  beforeAll(() => {
    folder.path = scratchDir(name);
  });
  afterAll(() => rm(folder.path, { recursive: true, force: true }));
  return folder;
}

/** PgBouncer in transaction mode for the test file. Use `.port` inside tests and hooks only. */
export function usePgBouncer() {
  const folder = useFolder('pooler');
  const pooler = {};
  beforeAll(async () => {
    const { port } = new URL(inject('servers').DATABASE_URL);
    Object.assign(pooler, await startPgBouncer(folder.path, { port: Number(port) }));
  });
  afterAll(() => pooler.stop?.());
  return pooler;
}

/** Has a server listen on loopback, and gives its port. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function scrape(port) {
  return (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
}
