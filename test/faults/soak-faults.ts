// The faults of the soak, and their timing.
import { setTimeout as sleep } from 'node:timers/promises';
import { NotRunningError } from '../../client/index.js';

const MEAN_MS_BETWEEN_FAULTS = 600;
const KINDS_OF_RUN = ['import', 'undo', 'friend_import', 'catch_up'];

function unfinishedRuns(site) {
  return site.sql(`select kind, job_id::integer as id from friendmap.run where state <> 'finished'`);
}

/**
 * Two decks of faults. Those that stall every job for ten seconds come close together, or no job would get
 * anywhere. A fault says whether it struck; its `pick` chooses from a list, and its `ms` is a random while.
 */
export function decksOf({ site, proxies, workers, startWorker, work }) {
  const onWorker = (harm) => async (chance) => {
    const [worker] = workers.splice(workers.indexOf(chance.pick(workers)), 1);
    if (worker) workers.push(await harm(worker, chance));
    return worker !== undefined;
  };

  const onRun = (harm) => async (chance) => {
    const runs = await unfinishedRuns(site);
    const isUnfinished = ({ subject }) =>
      runs.some(({ kind, id }) => kind === subject.kind && id === subject.id);
    const run = chance.pick([...work].filter(isUnfinished));
    return run !== undefined && harm(run, chance);
  };

  async function freeze(worker, { ms }) {
    worker.process.kill('SIGSTOP');
    await sleep(ms * 2);
    worker.process.kill('SIGCONT');
    return worker;
  }

  async function pause({ subject }, { ms }) {
    const handle = site.client.handle(subject);
    try {
      await handle.pause();
      await sleep(ms);
      await handle.resume();
      return true;
    } catch (error) {
      if (error instanceof NotRunningError) return false;
      throw error;
    }
  }

  const cutOff = (proxy) => async (chance) => {
    proxy.down();
    await sleep(chance.ms / 4);
    proxy.up();
    return true;
  };

  /** The worker cannot know whether its chunk went in, so this is when it could go in twice. */
  const lostCommit = (fault) => async () => {
    const trap = proxies.postgres.trap(fault, /commit\0$/, { after: /insert into friendmap\.tally/ });
    const sprung = trap.sprung().then(
      () => true,
      () => false,
    );
    return Promise.race([sprung, sleep(3000, false)]).finally(trap.release);
  };

  const stalling = [
    ['worker killed', 2, onWorker((worker) => worker.stop('SIGKILL').then(startWorker))],
    ['Postgres cut off', 2, cutOff(proxies.postgres)],
    ['Temporal cut off', 1, cutOff(proxies.temporal)],
  ];
  const passing = [
    ['worker frozen', 1, onWorker(freeze)],
    ['job paused', 7, onRun(pause)],
    ['message repeated', 7, onRun(({ start }) => start().then(() => true))],
    ['commit dropped', 4, lostCommit('drop request')],
    ["commit's reply dropped", 9, lostCommit('drop reply')],
    ['S3 cut off', 2, cutOff(proxies.s3)],
    ['RabbitMQ cut off', 1, cutOff(proxies.rabbit)],
  ];
  return [stalling, passing].map((deck) =>
    deck.flatMap(([name, cards, harm]) => Array(cards).fill({ name, harm })),
  );
}

/**
 * Deals faults from the shuffled decks in turn until `count` have struck while a run was unfinished, among them each fault,
 * and during each kind of run. Gives the figures.
 */
export async function strike(site, decks, { count, faker, hasFailed }) {
  const zeros = (names) => Object.fromEntries(names.map((name) => [name, 0]));
  const figures = {
    total: 0,
    faults: zeros(decks.flat().map(({ name }) => name)),
    during: zeros(KINDS_OF_RUN),
  };
  const isEnough = () =>
    figures.total >= count && !Object.values({ ...figures.faults, ...figures.during }).includes(0);

  async function deal({ name, harm }, chance) {
    const kinds = new Set((await unfinishedRuns(site)).map(({ kind }) => kind));
    if (kinds.size === 0 || !(await harm(chance))) return;
    figures.total++;
    figures.faults[name]++;
    for (const kind of kinds) figures.during[kind]++;
  }

  const [cards, dealt] = [[], []];
  while (!isEnough() && !hasFailed()) {
    if (cards.length === 0) cards.push(...decks.flatMap((deck) => faker.helpers.shuffle(deck)));
    const share = faker.number.float();
    const pick = (list) => list[Math.floor(share * list.length)];
    dealt.push(deal(cards.pop(), { pick, ms: faker.number.int(1500) }));
    await sleep(faker.number.int(2 * MEAN_MS_BETWEEN_FAULTS));
  }
  await Promise.all(dealt);
  return figures;
}
