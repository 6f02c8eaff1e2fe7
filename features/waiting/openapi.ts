import { endOfRun } from '../../api/openapi/parts.js';
import { CAUGHT_UP } from './schemas.js';

export const webhooks = {
  [CAUGHT_UP]: {
    summary: "Some of a job's waiting rows have gone in. The counts are in `stats.late`",
    data: endOfRun(),
  },
};
