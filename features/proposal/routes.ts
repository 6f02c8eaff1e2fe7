import { z } from 'zod';
import { withText } from '../../api/language.js';
import { sendProblem } from '../../api/problems.js';
import type { Routes } from '../../api/routes/routes.js';
import { described, untilCallerLeaves } from '../../api/routes/routes.js';
import { idText, LONGEST_CELL, spec, uploadParams } from '../../api/schemas.js';
import type { Upload } from '../../db/uploads.js';
import { sampleEncodings } from '../../files/encoding-samples.js';
import { type Preview, previewTable } from '../../files/preview.js';
import { requireJob } from '../../operations/jobs.js';
import { planFor } from '../../operations/plan.js';
import { requireUpload } from '../../operations/uploads.js';
import { Fixes } from '../../rules/rows/fixes.js';
import { cellText, type Row } from '../../rules/table.js';
import { cleanText } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { type FileOptions, fileOptionsSchema } from '../../vocabulary/spec.js';
import type { Language } from '../../words/index.js';
import { proposeForFile } from './operations/propose-for-file.js';
import { Study } from './operations/study.js';
import { faultsOfFixes } from './rules/fix-faults.js';
import { encodings, fixFaultSchema, preview, type Review, reviewSchema } from './schemas.js';

const ROWS_SHOWN = 10;

const previewQuery = fileOptionsSchema.extend({
  headerRow: z
    .string()
    .regex(/^\d+$/)
    .transform(Number)
    .pipe(fileOptionsSchema.shape.headerRow.unwrap())
    .optional(),
  corrects: idText.optional().describe('The job whose corrected error log this file is'),
});

const previewRoutes: Routes = async (app, { services, copies, turns }) => {
  const { db, settings } = services;

  async function readTable({ path }: Upload, options: FileOptions, signal: AbortSignal): Promise<Preview> {
    const legacyEncoding = settings.LEGACY_ENCODING;
    const table = await copies.use(path, (file) =>
      previewTable(file, { ...options, legacyEncoding, signal }),
    );
    signal.throwIfAborted();
    return table;
  }

  app.get(
    '/uploads/:id/preview',
    described('previewUpload', "A file's columns, its first rows and a proposed spec", {
      params: uploadParams,
      querystring: previewQuery,
      response: { 200: preview },
    }),
    ({ accountId, params, language, query: { corrects: correctsId, ...options } }, reply) =>
      turns.take(accountId, untilCallerLeaves(reply), async (signal) => {
        const upload = await requireUpload(db, accountId, params.id);
        const { fileName } = upload;
        const corrects = correctsId ? await requireJob(db, correctsId, accountId) : undefined;
        const read = (sheet: FileOptions['sheet']): Promise<Preview> =>
          readTable(upload, { ...options, sheet }, signal);
        const found = await proposeForFile(services, accountId, read, {
          sheet: options.sheet,
          corrects,
        }).catch((error: Error) => error);
        if (found instanceof Error) return sendProblem(found, reply, language, { fileName });
        if ('fault' in found)
          return sendProblem(found.fault, reply, language, { fileName, sheets: found.sheets });

        const { table, study } = found;
        const { reasons, uniqueKey, ...proposed } = found.proposal;
        const review = uniqueKey && (await study.review({ ...proposed, uniqueKey }).catch(unlessRefused));
        const header = table.header.map(cleanText);
        const rows = table.sample.slice(0, ROWS_SHOWN);
        return {
          ...table,
          fileName,
          header,
          top: table.top.map((row) => ({ number: row.number, cells: clipped(row) })),
          rows: rows.map((row) => clipped(row).slice(0, header.length)),
          rowNumbers: rows.map(({ number }) => number),
          proposal: {
            ...proposed,
            uniqueKey,
            options: { ...options, ...proposed.options },
            reasons: reasons.map((reason) => withText(reason, language)),
          },
          review: review && worded(review, language),
        };
      }),
  );

  app.post(
    '/uploads/:id/review',
    described(
      'reviewSpec',
      "How a spec fares on the file's first rows: what its keys find, what is stored, what is in doubt",
      {
        params: uploadParams,
        body: spec,
        response: { 200: reviewSchema },
      },
    ),
    ({ accountId, params, language, body }, reply) =>
      turns.take(accountId, untilCallerLeaves(reply), async (signal) => {
        const table = await readTable(
          await requireUpload(db, accountId, params.id),
          body.options ?? {},
          signal,
        );
        if (table.fault) throw table.fault;
        const sample = new Fixes(body.options?.fixes ?? [], table.header).mend(table.sample);
        return worded(
          await (await Study.of(services, accountId, { ...table, sample })).review(body),
          language,
        );
      }),
  );

  app.post(
    '/fixes/review',
    described('reviewFixes', "Those of a spec's fixes that are themselves faulty. It reads no file", {
      body: spec,
      response: { 200: z.object({ items: z.array(fixFaultSchema) }) },
    }),
    async ({ accountId, language, body: { uniqueKey, mappings, options } }) => {
      const faults = faultsOfFixes(
        await planFor(services, accountId, uniqueKey, mappings),
        options?.fixes ?? [],
      );
      return { items: faults.map((item) => ({ ...item, fault: withText(item.fault, language) })) };
    },
  );

  app.get(
    '/uploads/:id/encodings',
    described(
      'listEncodings',
      'The common encodings that fit a CSV, with some lines as each would read them',
      {
        params: uploadParams,
        response: { 200: encodings },
      },
    ),
    ({ accountId, params }, reply) =>
      turns.take(accountId, untilCallerLeaves(reply), async (signal) => {
        const { path } = await requireUpload(db, accountId, params.id);
        return { items: await copies.use(path, (file) => sampleEncodings(file, signal)) };
      }),
  );
};

export const routes = [previewRoutes];

/** A preview must not fail for a proposal that the user can mend. */
function unlessRefused(error: unknown): null {
  if (error instanceof JobError) return null;
  throw error;
}

function clipped({ cells }: Row): string[] {
  return cells.map((cell) => cellText(cell).slice(0, LONGEST_CELL));
}

function worded({ samples, questions, ...review }: Review, language: Language): Review {
  return {
    ...review,
    samples: samples.map((sample) => ({
      ...sample,
      cells: sample.cells.map((cell) => ({ ...cell, fault: cell.fault && withText(cell.fault, language) })),
    })),
    questions: questions.map(({ ask, answers, ...question }) => ({
      ...question,
      ask: withText(ask, language),
      answers: answers.map((answer) => ({ ...answer, label: withText(answer.label, language) })),
    })),
  };
}
