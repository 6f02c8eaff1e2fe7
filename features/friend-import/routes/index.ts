import { friendImportRoutes } from './imports.js';
import { rejectedIdRoutes } from './rejected-ids.js';

export const routes = [friendImportRoutes, rejectedIdRoutes];
