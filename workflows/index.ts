export { FriendImportWorkflow } from './friend-import.js';
export { ImportMappingWorkflow } from './import-mapping.js';
export { SavedImportWorkflow } from './saved-import.js';
export { UndoImportWorkflow } from './undo-import.js';
export { UpkeepWorkflow } from './upkeep.js';
export { WebhookWorkflow } from './webhook.js';
