// Records test/histories anew: `npm run record:histories`.
// A history that no longer replays means that jobs under way would not survive the upgrade. Guard such a
// change with `patched()` and keep the old history, rather than recording over it.

import { writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { until } from '../../dev/site/processes.js';
import { Site } from '../../dev/site/site.js';
import { wakeSignal } from '../../vocabulary/signals.js';
import { createJob } from '../support/cms.js';
import { installGates } from '../support/gates.js';
import { feedFile, filesWhen, savedAccount } from '../support/saved.js';
import { newFriendImport, newTrial, pausedHalfway, stuckHalfway, trialHeldIn } from '../support/trial.js';
import { continuedAsNew, inPhase, upkeepOf, workflowOf } from '../support/workflows.js';
import { startAnswering } from './http.js';
import { SHORT_HISTORIES, startServers } from './servers.js';

/** Leaves out what names the recording machine. */
function scrub(key, value) {
  if (key === 'stackTrace') return undefined;
  if (key === 'identity') return 'recorder';
  if (key === 'taskQueue' && value?.normalName) return { ...value, name: 'sticky' };
  return value;
}

async function save(name, workflow) {
  await workflow.result().catch(() => {});
  await saveSoFar(name, workflow);
}

async function saveSoFar(name, workflow) {
  const text = JSON.stringify(await workflow.fetchHistory(), scrub);
  if (text.includes(`@${hostname()}`) || text.includes(process.cwd()))
    throw new Error(`${name} names this machine`);
  await writeFile(new URL(`../histories/${name}.json`, import.meta.url), `${text}\n`);
}

async function record(dynamicConfig, scenes) {
  const servers = await startServers(dynamicConfig);
  const cleanUps = [];
  const receiver = await startAnswering({ onTestFinished: (cleanUp) => cleanUps.push(cleanUp) });
  const webhook = { WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: `whsec_${btoa('for recording only')}` };
  const site = await Site.create(servers.env, {
    CHUNK_SIZE: '20',
    IMPORT_LANES: '2',
    DUPLICATES: 'merge',
    ...webhook,
  });
  try {
    await installGates(site);
    await site.start('worker');
    for (const scene of scenes) await scene(site, (name, handle) => save(name, workflowOf(site, handle)));
  } catch (error) {
    // Closing would wait for the friend that a scene still holds. The servers end with this process.
    console.error(error);
    process.exit(1);
  }
  for (const cleanUp of cleanUps) cleanUp();
  await site.close().finally(servers.stop);
}

async function wholeLife(site, keep) {
  const { id } = await newTrial(site);
  await keep('dry-run', await site.client.startDryRun(id));
  const job = await site.client.startImport(id);
  await keep('import', job);
  const { runId } = await workflowOf(site, job).describe();
  await keep('webhook', { workflowId: `${job.workflowId}-webhook-${runId}` });
  await keep('import-already-ended', await site.client.startImport(id));
  await keep('undo', await site.client.startUndo(id));
}

async function pauseAndWait(site, keep) {
  const paused = await pausedHalfway(site);
  const next = await site.client.startImport((await newTrial(site, paused.account)).id);
  await inPhase(next, 'waiting');
  await paused.handle.resume();
  await keep('import-paused', paused.handle);
  await keep('import-waiting', next);
}

async function cancel(site, keep) {
  const processing = await stuckHalfway(site);
  await processing.handle.cancel();
  await keep('import-cancelled', processing.handle).finally(processing.release);
  const reading = await trialHeldIn(site, 'buildLookup');
  await reading.handle.cancel();
  await keep('import-cancelled-while-reading', reading.handle);
}

async function fail(site, keep) {
  const { account } = await newTrial(site);
  await keep('import-without-file', await site.client.startImport(await createJob(site, account, {})));
  const id = await createJob(site, account, { file: 'Name\nMali' });
  await keep('import-failed', await site.client.startImport(id));
  await keep('import-without-row', await site.client.startImport(1_000_000));
}

async function addFriends(site, keep) {
  await keep('friend-import', await site.client.startFriendImport((await newFriendImport(site)).id));
}

async function upkeep(site, keep) {
  await upkeepOf(site).trigger();
  const { action } = await until(
    'upkeep',
    async () => (await upkeepOf(site).describe()).info.recentActions[0],
  );
  await keep('upkeep', action.workflow);
}

async function savedImport(site) {
  const shop = await savedAccount(site, { watch: true });
  await site.putFile(`${shop.folder}/1.csv`, feedFile({ tier: 1 }));
  await site.putFile(`${shop.folder}/2.csv`, feedFile({ rows: 10 }));
  await upkeepOf(site).trigger();
  await filesWhen(site, shop, ['ended', 'held']);
  await save('saved-import', workflowOf(site, { workflowId: `saved-import-${shop.savedId}` }));
}

async function continueAsNew(site, keep) {
  const processing = await stuckHalfway(site);
  await saveSoFar('import-continuing-as-new', await continuedAsNew(site, processing.handle));
  const next = await site.client.startImport((await newTrial(site, processing.account)).id);
  await inPhase(next, 'waiting');
  const wake = () => workflowOf(site, next).signal(wakeSignal);
  await saveSoFar('import-continuing-while-waiting', await continuedAsNew(site, next, wake));
  await processing.release();
  await keep('import-continued', processing.handle);
}

await record({}, [wholeLife, pauseAndWait, cancel, fail, addFriends, upkeep, savedImport]);
await record(SHORT_HISTORIES, [continueAsNew]);
