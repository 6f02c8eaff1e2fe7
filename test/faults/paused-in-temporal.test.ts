import { rm } from 'node:fs/promises';
import { Client, Connection } from '@temporalio/client';
import { expect, onTestFinished, test } from 'vitest';
import { FriendmapClient } from '../../client/index.js';
import { scratchDir, startTemporal } from '../../dev/servers/index.js';

test('a workflow that is paused in Temporal itself counts as running, and a start joins it', async () => {
  const dir = scratchDir('paused');
  const server = await startTemporal(dir, { dynamicConfig: { 'frontend.WorkflowPauseEnabled': 'true' } });
  const temporal = new Client({ connection: Connection.lazy({ address: server.env.TEMPORAL_ADDRESS }) });
  const client = new FriendmapClient(temporal);
  onTestFinished(async () => {
    await client.close();
    await server.stop();
    await rm(dir, { recursive: true });
  });

  const handle = await client.startImport(1);
  const { workflowId } = handle;
  const describe = () => temporal.workflow.getHandle(workflowId).describe();
  const { runId, startTime } = await describe();
  await temporal.workflowService.pauseWorkflowExecution({ namespace: 'default', workflowId, runId });
  expect((await describe()).status.name).toBe('PAUSED');

  expect(await handle.runningSince()).toEqual(startTime);
  await client.startImport(1);
  expect((await describe()).runId).toBe(runId);
});
