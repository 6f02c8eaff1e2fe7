import type { Command } from 'commander';
import { action, type Context } from '../../cli/action.js';
import { accountOption, byOption, parseId } from '../../cli/flags.js';
import { figure, moment } from '../../cli/format.js';
import { spoken } from '../../cli/language.js';
import { EXIT, remark } from '../../cli/output.js';
import { requireAccount, requireJob } from '../../operations/jobs.js';
import type { JobView } from '../../operations/views.js';
import type { Settings } from '../../runtime/settings.js';
import { parseInput } from '../../vocabulary/input.js';
import { askToCatchUp, awaitCatchUp, stopWaiting } from './operations.js';
import { catchUpRequest } from './schemas.js';

const SILENT_MS = 10_000;

const words = spoken({
  en: {
    wouldWait: (rows: string) => `${rows} rows would wait 30 days for their friend.`,
    late: (came: string, waiting: string, until?: string) =>
      `${came} rows came later${until ? `, ${waiting} still waiting, until ${until}` : ', and none is waiting'}.`,
    skipped: (rows: string) => `${rows} rows found their friend later, but could not go in.`,
    inLine: "The catch-up is in the account's line, and a worker finishes it even if you stop waiting.",
    caughtUp: (rows: string) => `${rows} waiting rows went in.`,
  },
  th: {
    wouldWait: (rows) => `${rows} แถวจะรอลูกค้ามาเป็นเพื่อน 30 วัน`,
    late: (came, waiting, until) =>
      `นำเข้าภายหลังแล้ว ${came} แถว ${until ? `ยังรออยู่ ${waiting} แถว ถึง ${until}` : 'ไม่มีแถวที่รออยู่'}`,
    skipped: (rows) => `${rows} แถวพบเพื่อนภายหลัง แต่นำเข้าไม่ได้`,
    inLine: 'คำขออยู่ในคิวของบัญชีนี้แล้ว ระบบจะทำต่อจนเสร็จแม้คุณจะไม่รอ',
    caughtUp: (rows) => `นำเข้าแถวที่รออยู่แล้ว ${rows} แถว`,
  },
});

export function describeWait(
  { status, stats, validation, wait }: JobView,
  { TIME_ZONE }: Settings,
): Record<string, string[]> {
  if (status === 'pending')
    return { wait: validation?.late ? [words().wouldWait(figure(validation.late.waiting))] : [] };
  if (!wait || !stats?.late) return {};
  const until = wait.until ? moment(wait.until, TIME_ZONE) : undefined;
  const late = words().late(figure(stats.late.updated), figure(stats.late.waiting), until);
  return { wait: wait.skipped > 0 ? [late, words().skipped(figure(wait.skipped))] : [late] };
}

async function catchUpNow(
  { services, out }: Context,
  flags: { account: number; friend?: string; by?: string },
): Promise<number> {
  const { db } = services;
  await requireAccount(db, flags.account);
  const { friend } = parseInput(catchUpRequest, { friend: flags.friend }, 'flags');
  const run = await askToCatchUp(services, flags.account, { friend, by: flags.by });
  if (!(await awaitCatchUp(db, run, SILENT_MS)).finished) remark(words().inLine);
  const caughtUp = await awaitCatchUp(db, run, Number.POSITIVE_INFINITY);
  out.result(caughtUp, [words().caughtUp(figure(caughtUp.updated))]);
  return EXIT.done;
}

async function stop({ services: { db }, out }: Context, jobId: number): Promise<number> {
  await stopWaiting(db, await requireJob(db, jobId));
  const { late = { updated: 0, waiting: 0 } } = (await requireJob(db, jobId)).stats ?? {};
  out.result(late, [words().late(figure(late.updated), figure(late.waiting))]);
  return EXIT.done;
}

export function addWaitingCommands(program: Command): void {
  program
    .command('catch-up')
    .description('let the waiting rows go in whose keys now find a friend')
    .addOption(accountOption())
    .option('--friend <id>', 'only for this line_user id')
    .addOption(byOption())
    .action(action(catchUpNow));

  program
    .command('stop-waiting')
    .description("drop a job's rows that still wait for their friend")
    .argument('<job>', "the job's id", parseId)
    .action(action(stop));
}
