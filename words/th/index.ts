import { friends } from '../../features/friend-import/words/th.js';
import { people } from '../../features/people/words/th.js';
import { proposal } from '../../features/proposal/words/th.js';
import { saved } from '../../features/saved-imports/words/th.js';
import { undo } from '../../features/undo/words/th.js';
import { calls } from './calls.js';
import { cells } from './cells.js';
import { files } from './files.js';
import { mappings } from './mappings.js';
import { rows } from './rows.js';
import { runs } from './runs.js';
import { storage } from './storage.js';
import { tokens } from './tokens.js';

export const th = {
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
