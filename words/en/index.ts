import { calls } from './calls.js';
import { cells } from './cells.js';
import { files } from './files.js';
import { friends } from './friends.js';
import { mappings } from './mappings.js';
import { people } from './people.js';
import { proposal } from './proposal.js';
import { rows } from './rows.js';
import { runs } from './runs.js';
import { saved } from './saved.js';
import { storage } from './storage.js';
import { tokens } from './tokens.js';
import { undo } from './undo.js';

export const en = {
  ...cells,
  ...rows,
  ...mappings,
  ...files,
  ...storage,
  ...tokens,
  ...runs,
  ...undo,
  ...friends,
  ...calls,
  ...saved,
  ...proposal,
  ...people,
};
