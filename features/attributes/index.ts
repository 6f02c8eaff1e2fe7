import type { Feature } from '../../runtime/features.js';
import { addDefineCommand, examineGrant } from './cli.js';
import { defineForJob } from './define.js';
import './words/index.js';

export const attributes: Feature = {
  jobs: { staged: defineForJob },
  commands: addDefineCommand,
  doctor: { name: 'Postgres', settings: 'DATABASE_URL', examine: examineGrant },
  routes: () => import('./routes.js'),
};
