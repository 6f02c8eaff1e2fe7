import { coverageSchema, exportRecordSchema } from './schemas.js';

export const schemas = { Export: exportRecordSchema, Coverage: coverageSchema };
