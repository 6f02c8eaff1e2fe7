import { z } from 'zod';
import { sampleEncodings } from '../../files/encoding-samples.js';
import { previewTable } from '../../files/preview.js';
import { requireJob } from '../../operations/jobs.js';
import { proposeCorrection, proposeFor } from '../../operations/proposal.js';
import { requireUpload } from '../../operations/uploads.js';
import { cleanText } from '../../rules/text.js';
import { PreviewCopies } from '../../storage/preview-copies.js';
import { fileOptionsSchema } from '../../vocabulary/spec.js';
import { idText, problems } from '../schemas.js';
import type { Routes } from './routes.js';

const LONGEST_CELL = 200;

const params = z.object({ id: z.guid() });

const preview = z.object({
  fileName: z.string(),
  format: z.enum(['csv', 'xlsx']),
  sheets: z.array(z.string()),
  sheet: z.string().optional(),
  header: z.array(z.string()),
  rows: z.array(z.array(z.string())).describe(`Up to ${LONGEST_CELL} characters of each cell`),
  proposal: z.object({
    uniqueKey: z.looseObject({ field: z.string(), csvColumn: z.string() }).nullable(),
    mappings: z.array(z.looseObject({ csvColumn: z.string(), target: z.string() })),
    source: z.enum(['column_names', 'earlier_job', 'corrected_job']),
  }),
});

export const previewRoutes: Routes = async (app, { services }) => {
  const { db, storage, settings } = services;
  const copies = new PreviewCopies(storage);
  app.addHook('onClose', async () => copies.close());

  app.get(
    '/uploads/:id/preview',
    {
      schema: {
        summary: "A file's columns, first rows and proposed mapping",
        params,
        querystring: fileOptionsSchema.extend({
          corrects: idText.optional().describe('The job whose corrected error log this file is'),
        }),
        response: { 200: preview, ...problems },
      },
    },
    async ({ accountId, params, query: { corrects, ...options } }) => {
      const { path, fileName } = await requireUpload(db, accountId, params.id);
      const corrected = corrects && (await requireJob(db, corrects, accountId));
      const table = await copies.use(path, (file) =>
        previewTable(file, { ...options, legacyEncoding: settings.LEGACY_ENCODING }),
      );
      const header = table.header.map(cleanText);
      const rows = table.rows.map((row) =>
        row.slice(0, header.length).map((cell) => cell.slice(0, LONGEST_CELL)),
      );
      const proposal = corrected
        ? await proposeCorrection(services, corrected, header)
        : await proposeFor(services, accountId, header);
      return { ...table, fileName, header, rows, proposal };
    },
  );

  app.get(
    '/uploads/:id/encodings',
    {
      schema: {
        summary: 'The common encodings that fit a CSV, with some lines as each would read them',
        params,
        response: {
          200: z.object({ items: z.array(z.object({ encoding: z.string(), lines: z.array(z.string()) })) }),
          ...problems,
        },
      },
    },
    async ({ accountId, params }) => {
      const { path } = await requireUpload(db, accountId, params.id);
      return { items: await copies.use(path, sampleEncodings) };
    },
  );
};
