// A shop with a nightly export, for tests.
import { until } from '../../dev/site/processes.js';
import { caller } from './api.js';
import { createAccount, createJob, phone } from './cms.js';

export const FEED_FRIENDS = 40;
export const FEED_MAP = { Name: 'field.lastname', Branch: 'custom.city', Tier: 'custom.tier' };

/** Only the first friend's tier differs from night to night. */
export function feedFile({ rows = FEED_FRIENDS, tier = 0, header = 'Phone,Name,Branch,Tier' } = {}) {
  const line = (n) => `${phone(n)},Name ${n},Branch ${n % 3},Tier ${n === 1 ? tier : 0}\n`;
  return `${header}\n${Array.from({ length: rows }, (_, index) => line(index + 1)).join('')}`;
}

/** An account whose first file has gone in, with no check, as the CMS's job. */
export async function importedAccount(site, job = { file: feedFile(), map: FEED_MAP }) {
  const account = await createAccount(site, { friends: FEED_FRIENDS });
  const firstJob = await createJob(site, account, job);
  await (await site.client.startImport(firstJob, job.options)).wait();
  return { ...account, firstJob };
}

/** That job is saved as `nightly`. */
export async function savedAccount(site, { watch = false } = {}) {
  const account = await importedAccount(site);
  const calls = [['save', 'nightly', '--from', String(account.firstJob)]];
  if (watch) calls.push(['watch', 'nightly', '--account', String(account.id), '--by', 'Noi']);
  for (const call of calls) {
    const { status, stderr } = await site.run(call);
    if (status !== 0) throw new Error(stderr);
  }
  const [{ id: savedId }] = await site.sql(
    'select id::int from friendmap.saved_import where account_id = $1',
    [account.id],
  );
  return { ...account, savedId, folder: `private/${account.hash}/import-feeds/nightly` };
}

export const NAME = 'สมาชิกทุกสาขา ส่งจากเครื่องคิดเงินทุกคืน';
export const SAVED = `/saved-imports/${encodeURIComponent(NAME)}`;

/** An account that has saved its first job through the API. */
export async function savedShop(site, job?, more = {}) {
  const account = await importedAccount(site, job);
  const api = await caller(site.env, account);
  const saved = await api.post('/saved-imports', { name: NAME, jobId: account.firstJob, ...more });
  if (saved.status !== 201) throw new Error(`Saving gave ${saved.status} ${saved.body.code}`);
  async function judged(id) {
    const settled = `select from friendmap.saved_file where job_id = $1 and state in ('held', 'ended')`;
    await until(`job ${id} to be held or ended`, async () => (await site.sql(settled, [id])).length > 0);
    return (await api.get(`/jobs/${id}`)).body;
  }
  const post = (file, headers?) => api.post(`${SAVED}/files`, Buffer.from(file), headers);
  const send = async (file) => judged((await post(file)).body.id);
  return { account, api, saved: saved.body, judged, post, send };
}

export const guardsOf = ({ validation }) => validation.held?.map(({ guard }) => guard);

/** The account's files, oldest first, once they are in exactly these states. */
export function filesWhen(site, account, states) {
  return until(`files that are ${states}`, async () => {
    const files = await site.sql(
      `select job_id::int as job, file_name as name, state from friendmap.saved_file file
       join friendmap.saved_import saved on saved.id = saved_id
       where account_id = $1 and source <> 'saved' order by file.id`,
      [account.id],
    );
    return String(files.map(({ state }) => state)) === String(states) && files;
  });
}

/** Runs the Schedule's workflow now, and gives its result. */
export function sweep(site) {
  const options = { taskQueue: site.client.taskQueue, workflowId: `sweep-${crypto.randomUUID()}` };
  return site.client.temporal.workflow.execute('UpkeepWorkflow', options);
}
