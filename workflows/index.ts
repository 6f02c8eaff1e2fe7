// The build adds each feature's `workflow.ts`.
export { ImportMappingWorkflow } from './import-mapping.js';
export { UpkeepWorkflow } from './upkeep.js';
export { WebhookWorkflow } from './webhook.js';
