import { z } from 'zod';
import { fetchPage } from '../../api/paging.js';
import { addStatuses } from '../../api/problems.js';
import type { Routes } from '../../api/routes/routes.js';
import { described, untilCallerLeaves } from '../../api/routes/routes.js';
import { pageOf, pageQuery, storableText } from '../../api/schemas.js';
import { requireRight } from '../../api/tokens.js';
import { countChosen } from './db/friends.js';
import { listExports } from './db/records.js';
import { coverageOf, sharersOf } from './operations/coverage.js';
import { openExport } from './operations/export.js';
import { selectionOf } from './operations/select.js';
import {
  choiceSchema,
  coverageSchema,
  exportRecordSchema,
  exportRequestSchema,
  FILES,
  sharersSchema,
} from './schemas.js';

const exportedFile = {
  description: 'The file. Its headings are in the language of Accept-Language',
  content: Object.fromEntries(
    Object.values(FILES).map(({ type }) => [type.split(';')[0], { schema: z.unknown() }]),
  ),
};

addStatuses({ matches_gone: 410, too_many_friends: 422 });

// A choice travels in the body, as a value may be a person's and addresses end up in logs.
const exportRoutes: Routes = async (app, { services }) => {
  const { db } = services;

  app.post(
    '/exports',
    described('exportFriends', 'Download friends. It needs the claim `export`, and is recorded', {
      body: exportRequestSchema,
      response: { 200: exportedFile },
    }),
    async (request, reply) => {
      requireRight(request, 'export');
      const { accountId, body, by, language } = request;
      const { record, file } = await openExport(
        services,
        accountId,
        { ...body, by, language },
        untilCallerLeaves(reply),
      );
      const { type, ending } = FILES[body.format];
      return reply
        .type(type)
        .header('content-disposition', `attachment; filename="friends_${record.id}${ending}"`)
        .send(file);
    },
  );

  app.post(
    '/exports/count',
    described('countExport', 'How many friends an export would hold. It needs the claim `export`', {
      body: choiceSchema,
      response: { 200: z.object({ friends: z.number() }) },
    }),
    async (request, reply) => {
      requireRight(request, 'export');
      const selection = await selectionOf(services, request.accountId, request.body);
      return { friends: await countChosen(db, selection, untilCallerLeaves(reply)) };
    },
  );

  app.get(
    '/exports',
    described('listExports', 'Who has exported how many friends, and when. Newest first', {
      querystring: pageQuery,
      response: { 200: pageOf(exportRecordSchema) },
    }),
    ({ accountId, query }) =>
      fetchPage(
        query,
        (range) => listExports(db, accountId, range),
        (row) => row,
      ),
  );

  app.get(
    '/coverage',
    described('getCoverage', 'How many friends have each key, and how many share theirs', {
      response: { 200: coverageSchema },
    }),
    ({ accountId }, reply) => coverageOf(services, accountId, untilCallerLeaves(reply)),
  );

  app.get(
    '/coverage/shared',
    described(
      'listSharers',
      'The most shared values of a key, and whose they are. It needs the claim `export`',
      {
        querystring: z.object({ field: storableText.default('mobile_no') }),
        response: { 200: sharersSchema },
      },
    ),
    (request, reply) => {
      requireRight(request, 'export');
      return sharersOf(services, request.accountId, request.query.field, untilCallerLeaves(reply));
    },
  );
};

export const routes = [exportRoutes];
