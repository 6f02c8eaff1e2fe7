import type { Feature } from '../../runtime/features.js';
import { addProposalToImport } from './cli/choose-spec.js';
import './words/index.js';

export const proposal: Feature = {
  commands: addProposalToImport,
  routes: () => import('./routes.js'),
  openapi: () => import('./openapi.js'),
};
