import { z } from 'zod';
import { validationSchema } from '../../vocabulary/reports.js';
import { guardSchema, savedFileSchema, savedImportSchema, savedJobSchema } from './schemas.js';

export const schemas = {
  SavedImport: savedImportSchema,
  SavedFile: savedFileSchema,
  SavedJob: savedJobSchema,
  Figures: savedFileSchema.shape.figures.unwrap(),
  Guard: guardSchema,
};

export const webhooks = {
  'import_mapping.held': {
    summary: 'A guard of a saved import has held a file',
    data: z.object({
      id: z.number(),
      lineOaId: z.number(),
      status: z.literal('pending'),
      savedImport: z.string(),
      fileName: z.string(),
      held: validationSchema.shape.held.unwrap(),
    }),
  },
};
