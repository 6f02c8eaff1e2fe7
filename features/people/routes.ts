// A person is always named in a request's body: addresses end up in proxies' logs and browsers' histories.

import { z } from 'zod';
import { fetchPage } from '../../api/paging.js';
import { addStatuses } from '../../api/problems.js';
import { described, type Routes } from '../../api/routes/routes.js';
import { csvFile, idParams, pageOf, pageQuery, wordedIn } from '../../api/schemas.js';
import { sendCsv } from '../../api/send-csv.js';
import { requireJob } from '../../operations/jobs.js';
import { listForgettings } from './db/forgettings.js';
import { changesAsCsv, openChanges, wordingIn } from './operations/changes.js';
import { findPeople } from './operations/find.js';
import {
  allow,
  askToForget,
  awaitForgetting,
  previewForgetting,
  requireForgetting,
} from './operations/forget.js';
import { historyOf } from './operations/history.js';
import {
  allowedSchema,
  forgettingPreviewSchema,
  forgettingSchema,
  foundSchema,
  historySchema,
  searchSchema,
  whoSchema,
} from './schemas.js';

/** Below the patience of any proxy. */
const ANSWER_WITHIN_MS = 15_000;

addStatuses({ invalid_key: 400, friend_not_found: 404, changes_expired: 410 });

const peopleRoutes: Routes = async (app, { services, copies }) => {
  const { db } = services;

  app.get(
    '/jobs/:id/changes',
    described('getChanges', 'Every cell that the job changed, as CSV', {
      params: idParams,
      querystring: z.object({ language: wordedIn }),
      response: { 200: csvFile },
    }),
    async ({ accountId, params, query: { language } }, reply) => {
      const wording = language && (await wordingIn(services, accountId, language));
      const changes = await openChanges(db, await requireJob(db, params.id, accountId));
      return sendCsv(reply, `changes_${params.id}.csv`, changesAsCsv(changes, wording));
    },
  );

  app.post(
    '/friends/find',
    described('findFriends', 'The friends who have a key or a name', {
      body: searchSchema,
      response: { 200: foundSchema },
    }),
    ({ accountId, body }) => findPeople(services, accountId, body.text),
  );

  app.post(
    '/friends/history',
    described('getFriendHistory', 'What imports and undos have changed of one friend', {
      body: whoSchema,
      response: { 200: historySchema },
    }),
    ({ accountId, body }) => historyOf(services, accountId, body),
  );

  app.post(
    '/forgettings',
    described('createForgetting', 'Remove a person from all that friendmap keeps', {
      description: 'After 15 seconds it answers 202 and goes on. Poll the forgetting until it has finished.',
      body: whoSchema,
      response: { 200: forgettingSchema, 202: forgettingSchema },
    }),
    async ({ accountId, body, by }, reply) => {
      const id = await askToForget(services, accountId, body, by);
      const forgetting = await awaitForgetting(db, accountId, id, ANSWER_WITHIN_MS);
      await copies.close();
      return reply.code(forgetting.state === 'finished' ? 200 : 202).send(forgetting);
    },
  );

  app.post(
    '/forgettings/preview',
    described('previewForgetting', 'Whom and what a forgetting would be about', {
      body: whoSchema,
      response: { 200: forgettingPreviewSchema },
    }),
    ({ accountId, body }) => previewForgetting(services, accountId, body),
  );

  app.post(
    '/friends/allow',
    described('allowPerson', 'Let imports and exports have a forgotten person again', {
      body: whoSchema,
      response: { 200: allowedSchema },
    }),
    async ({ accountId, body }) => ({ wasForgotten: await allow(services, accountId, body) }),
  );

  app.get(
    '/forgettings',
    described('listForgettings', 'Who has had a person forgotten, and when. Newest first', {
      querystring: pageQuery,
      response: { 200: pageOf(forgettingSchema) },
    }),
    ({ accountId, query }) =>
      fetchPage(
        query,
        (range) => listForgettings(db, accountId, range),
        (row) => row,
      ),
  );

  app.get(
    '/forgettings/:id',
    described('getForgetting', 'One forgetting', { params: idParams, response: { 200: forgettingSchema } }),
    ({ accountId, params }) => requireForgetting(db, accountId, params.id),
  );
};

export const routes = [peopleRoutes];
