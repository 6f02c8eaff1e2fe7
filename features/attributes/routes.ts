import type { FileHandle } from 'node:fs/promises';
import { z } from 'zod';
import { addStatuses } from '../../api/problems.js';
import type { Routes } from '../../api/routes/routes.js';
import { described, untilCallerLeaves } from '../../api/routes/routes.js';
import { storableText, uploadParams } from '../../api/schemas.js';
import { requireRight } from '../../api/tokens.js';
import { readCatalog } from '../../db/cms/accounts.js';
import type { ReadOptions } from '../../files/options.js';
import { openTable } from '../../files/table.js';
import { localeOf } from '../../operations/plan.js';
import { requireUpload } from '../../operations/uploads.js';
import type { Cell } from '../../rules/table.js';
import { fileOptionsSchema } from '../../vocabulary/spec.js';
import { define } from './define.js';
import { proposeAttribute } from './rules/propose.js';
import { attributeSchema } from './schemas.js';

/** Enough to meet a survey's rare answers, and quick however long the file is. */
const ROWS_STUDIED = 20_000;

addStatuses({ invalid_attribute: 400, may_not_define: 403, attribute_refused: 422 });

const attributeRoutes: Routes = async (app, { services, copies, turns }) => {
  const { db, settings } = services;

  app.post(
    '/attributes',
    described('defineAttribute', 'Create an attribute in the CMS. It needs the claim `define`', {
      description: '200 says that the account has just this attribute already.',
      body: attributeSchema,
      response: { 200: attributeSchema, 201: attributeSchema },
    }),
    async (request, reply) => {
      requireRight(request, 'define');
      const isNew = await define(services, request.accountId, request.body);
      return reply.code(isNew ? 201 : 200).send(request.body);
    },
  );

  app.post(
    '/uploads/:id/attribute',
    described('proposeAttribute', "Propose an attribute from a column's values. It creates nothing", {
      params: uploadParams,
      body: z.strictObject({ csvColumn: storableText, options: fileOptionsSchema.strict().optional() }),
      response: { 200: attributeSchema },
    }),
    async ({ accountId, params, body: { csvColumn, options } }, reply) => {
      const { path } = await requireUpload(db, accountId, params.id);
      const reading = { ...options, legacyEncoding: settings.LEGACY_ENCODING };
      const cells = await turns.take(accountId, untilCallerLeaves(reply), () =>
        copies.use(path, (file) => firstCells(file, csvColumn, reading)),
      );
      return proposeAttribute(csvColumn, cells, await readCatalog(db, accountId, []), localeOf(settings));
    },
  );
};

export const routes = [attributeRoutes];

async function firstCells(file: FileHandle, column: string, options: ReadOptions): Promise<Cell[]> {
  const { indexes, batches } = await openTable(file, [column], options);
  const cells: Cell[] = [];
  for await (const rows of batches) {
    for (const row of rows) cells.push(row.cells[indexes[0] ?? 0] ?? '');
    if (cells.length >= ROWS_STUDIED) break;
  }
  return cells;
}
