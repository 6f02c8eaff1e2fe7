import { accountName } from '../../db/cms/accounts.js';
import { mayInsertAttributes } from '../../db/cms/attributes.js';
import { requireAccount } from '../../operations/jobs.js';
import { listTargets } from '../../operations/targets.js';
import { account, rights, targets } from '../schemas.js';
import { described, type Routes } from './routes.js';

export const accountRoutes: Routes = async (app, { services }) => {
  const { db, settings } = services;

  app.get(
    '/account',
    described('getAccount', 'The account that the token is for', { response: { 200: account } }),
    async ({ accountId }) => {
      const { id } = await requireAccount(db, accountId);
      const { MESSAGE_LANGUAGE: language, DUPLICATES: duplicates } = settings;
      return { id, name: await accountName(db, id), language, duplicates };
    },
  );

  app.get(
    '/rights',
    described('getRights', 'What the token may do besides importing', { response: { 200: rights } }),
    async (request) => ({
      export: request.export === true,
      define: request.define === true && (await mayInsertAttributes(db)),
    }),
  );

  app.get(
    '/targets',
    described('listTargets', "The account's keys, and what its jobs may write", {
      response: { 200: targets },
    }),
    ({ accountId }) => listTargets(services, accountId),
  );
};
