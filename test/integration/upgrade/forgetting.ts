import { expect, test } from 'vitest';
import { attributesOf, createAccount, errorLog, phone, runJob } from '../../support/cms.js';

const FRIENDS = [1, 2].map((n) => ({ mobile_no: phone(n), custom_attribute: { tier: 'Old' } }));
/** Both friends change, and both are in the log. */
const JOB = {
  file: `Phone,Tier,Email\n${phone(1)},Gold,nope\n${phone(2)},Silver,nope\n`,
  map: { Tier: 'custom.tier', Email: { target: 'email', onInvalid: 'skip_cell' } },
};

export function forgetting({ site, ask, askEarlier, beforeUpgrade }) {
  const left = {};

  beforeUpgrade(async () => {
    left.account = await createAccount(site, { friends: FRIENDS });
    left.job = await runJob(site, left.account, JOB);
    left.person = ['--account', left.account.id, '--friend', left.account.friendIds[0]];
    left.forgetting = await askEarlier('forget', ...left.person, '--by', 'Noi');
  });

  test('a forgetting is still listed, and what it removed stays removed', async () => {
    const { account, job, person, forgetting } = left;
    const removed = { changes: 1, logRows: 1 };
    expect(await ask('forgettings', '--account', account.id)).toMatchObject([
      { id: forgetting.id, state: 'finished', by: 'Noi', removed },
    ]);
    expect(await ask('history', ...person)).toEqual([]);
    expect(await ask('changes', job.id)).toMatchObject([{ friend: account.friendIds[1], to: 'Silver' }]);
    expect(await errorLog(site, job.stats.error_log_path)).toMatchObject([{ Phone: phone(2) }]);

    await (await site.client.startUndo(job.id)).wait();
    expect(await attributesOf(site, account)).toEqual([{ tier: 'Gold' }, { tier: 'Old' }]);
  });
}
