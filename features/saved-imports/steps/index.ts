import { copyFile } from './copy-file.js';
import { postHeldWebhook } from './hold.js';
import { judgeFile } from './judge-file.js';
import { checkFile, findNextStep, importFile, settleFile } from './steps.js';
import { sweepSavedImports } from './sweep.js';

export const steps = {
  short: { findNextStep, copyFile, checkFile, judgeFile, importFile, settleFile, postHeldWebhook },
  upkeep: { arrived: sweepSavedImports },
};
