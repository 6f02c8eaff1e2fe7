import { rm } from 'node:fs/promises';
import { availableParallelism, machine, totalmem } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { scratchDir, startPostgres, startRabbitMq, startS3, startTemporal } from '../servers/index.js';
import { Bench } from './bench.js';
import { exporting } from './export.js';
import { history } from './history.js';
import * as large from './large-jobs.js';
import { orders, thousandth } from './orders.js';
import { crowd, small } from './small-jobs.js';
import { till } from './till.js';
import { looks, nights, waiting } from './waiting.js';

const { bare, friendmap, tenfold, ...others } = large;
const USUAL = {
  bare,
  friendmap,
  ...others,
  orders,
  thousandth,
  small,
  till,
  crowd,
  history,
  waiting,
  nights,
  looks,
  export: exporting,
};
const SCENARIOS = { ...USUAL, tenfold };

function parseRows(text: string): number {
  if (!/^[1-9]\d*000$/.test(text)) throw new InvalidArgumentError('It must be a whole number of thousands.');
  return Number(text);
}

const command = new Command('npm run bench --')
  .addArgument(
    new Argument('[scenario...]')
      .choices(Object.keys(SCENARIOS))
      .default(Object.keys(USUAL), 'all but tenfold'),
  )
  .option('--rows <count>', 'rows, and friends', parseRows, 1_000_000)
  .parse();
const chosen: (keyof typeof SCENARIOS)[] = command.processedArgs[0];
const { rows } = command.opts<{ rows: number }>();

const dir = scratchDir('bench');
const servers = await Promise.all([startPostgres(dir), startTemporal(dir), startRabbitMq(dir), startS3(dir)]);
try {
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(
    `${rows} rows; ${availableParallelism()} ${machine()} cores, ${memory} GiB; Node ${process.version}\n`,
  );
  const bench = new Bench(Object.assign({}, ...servers.map(({ env }) => env)), dir, rows);
  for (const name of chosen) await SCENARIOS[name](bench);
} finally {
  await Promise.all(servers.map((server) => server.stop()));
  await rm(dir, { recursive: true });
}
