import { calls } from './calls.js';
import { cells } from './cells.js';
import { counting } from './counting.js';
import { exported } from './exported.js';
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
  ...counting,
  ...files,
  ...exported,
  ...storage,
  ...tokens,
  ...runs,
  ...calls,
};
