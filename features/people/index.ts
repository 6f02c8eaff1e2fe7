import type { Feature } from '../../runtime/features.js';
import { addPeopleCommands } from './cli/commands.js';
import { dropExpiredPeople } from './db/forgettings.js';
import './words/index.js';

export const people: Feature = {
  personalData: { purgeExpired: dropExpiredPeople },
  commands: addPeopleCommands,
  routes: () => import('./routes.js'),
};
