export { FriendImportWorkflow } from '../features/friend-import/workflow.js';
export { SavedImportWorkflow } from '../features/saved-imports/workflow.js';
export { UndoImportWorkflow } from '../features/undo/workflow.js';
export { ImportMappingWorkflow } from './import-mapping.js';
export { UpkeepWorkflow } from './upkeep.js';
export { WebhookWorkflow } from './webhook.js';
