import { endOfRun } from '../../api/openapi/parts.js';

export const webhooks = {
  'import_mapping.undone': {
    summary: "A job's undo has ended. Its counts are in `stats.undo`",
    data: endOfRun(),
  },
};
