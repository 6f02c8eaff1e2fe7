import { n, some } from '../shapes.js';

export const run = {
  titles: {
    dry_run: 'Checking your file',
    import: 'Importing',
    undo: 'Undoing',
    friend_import: 'Adding friends',
  },
  recheckTitle: 'Checking again before the import',
  recheckText:
    'The friends may have changed since your check. Keep this page open: the import starts if the result is the same, and you are asked if it is not.',
  phases: {
    queued: 'Waiting to start',
    loading: 'Starting',
    waiting: 'Waiting for its turn',
    reading: 'Reading the file',
    processing: 'Working through the rows',
    paused: 'Paused',
    finishing: 'Finishing',
    done: 'Finishing',
  },
  count: (done: number, total: number) => `${n(done)} of ${some(total, 'row')}`,
  timeLeft: (seconds: number) =>
    `About ${seconds < 60 ? some(seconds, 'second') : some(Math.round(seconds / 60), 'minute')} left`,
  stalled: 'Not moving at the moment',
  seeAhead: 'See what it is waiting for',
  noWorker:
    'The service that does the work is not running. Nothing is lost, and this carries on by itself once it is back. Please tell your administrator.',
  noWorkerToHear:
    'The service that does the work is not running. What you asked for is kept, and happens once it is back. Please tell your administrator.',
  longInQueue: 'It is in the queue and will start by itself. If it stays here, tell your administrator.',
  safeToLeave: 'You can close this page. The work carries on, and you will find it under History.',
  holdsLine: 'While this is paused, later imports of this shop wait.',
  pause: 'Pause',
  pausing: 'Pausing…',
  resume: 'Resume',
  resuming: 'Resuming…',
  cancel: 'Cancel',
  cancelling: 'Cancelling…',
  cancelTitle: 'Stop here?',
  cancelText: 'What is done so far stays. The remaining rows are left as they are.',
  cancelCheckText: 'No friend has been changed. You can check the file again later.',
  cancelYes: 'Yes, stop',
  cancelNo: 'Keep going',
};
