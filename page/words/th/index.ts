import { fields, reasons } from '../../../words/labels/th.js';
import type { en } from '../en/index.js';
import { check, mend, outcomes } from './check.js';
import { columns } from './columns.js';
import { coverage, exporting, newAttribute } from './export.js';
import { file, upload } from './file.js';
import { frame } from './frame.js';
import { friends } from './friends.js';
import { history } from './history.js';
import { jobOptions, listModes, mappingOptions } from './options.js';
import { effects, orders, stops } from './orders.js';
import { by, forget, people } from './people.js';
import { problems } from './problems.js';
import { result } from './result.js';
import { run } from './run.js';
import { held, saved } from './saved.js';
import { waiting } from './waiting.js';

export const th: typeof en = {
  ...frame,
  upload,
  file,
  columns,
  mappingOptions,
  listModes,
  jobOptions,
  orders,
  effects,
  stops,
  check,
  mend,
  outcomes,
  reasons,
  fields,
  run,
  result,
  history,
  friends,
  saved,
  held,
  by,
  people,
  forget,
  waiting,
  problems,
  exporting,
  coverage,
  newAttribute,
};
