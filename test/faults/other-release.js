// Stands for a release whose workflow takes other steps than today's.
import { sleep } from '@temporalio/workflow';

export function ImportMappingWorkflow() {
  return sleep('1h');
}
