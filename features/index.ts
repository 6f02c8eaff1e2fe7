// The one list of features. A program that imports it has them all.
import { FEATURES } from '../runtime/features.js';
import { attributes } from './attributes/index.js';
import { exporting } from './export/index.js';
import { friendImport } from './friend-import/index.js';
import { people } from './people/index.js';
import { proposal } from './proposal/index.js';
import { savedImports } from './saved-imports/index.js';
import { undo } from './undo/index.js';
import { waiting } from './waiting/index.js';

FEATURES.push(undo, friendImport, proposal, savedImports, people, waiting, exporting, attributes);
